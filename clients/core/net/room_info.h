/* Reads what a room says of its party and its result. */
#pragma once

#include "clients/core/net/json.h"
#include "clients/core/types/room_info.h"

/* Makes it an open room in play. The lists' buffers are not touched, so they take no memory. */
void room_info_clear(RoomInfo *room);
void room_info_read_party(RoomInfo *room, Json message);
void room_info_read_result(RoomInfo *room, Json result);
/* `results` is an answer of /api/parties/ID. */
void room_info_read_standings(RoomInfo *room, Json results);
/* From any object that may have `team_names`. */
void room_info_read_team_names(RoomInfo *room, Json object);
