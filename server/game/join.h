/* The `join` and `leave` messages: opening a room, and who gets which seat. */
#pragma once

#include "proto/json/client_message.h"
#include "server/game/room.h"

void join_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms);
void join_undo(Hub *hub, Session *session, double now_ms);
