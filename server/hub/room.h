/* A room joins a game, or the mirror of one, to the feed that its sessions are served from. */
#pragma once

#include "server/hub/parts.h"

/* Whether this session's address may open one more. */
bool room_may_be_opened_by(const Hub *hub, const Session *session);
/* It has neither a game nor a mirror yet. `opener` may be NULL. */
Room *room_open(Hub *hub, const char *name, const Session *opener, double now_ms);
void room_start_game(Hub *hub, Room *room, RoomImage image, uint32_t seed, double now_ms);
/* `ended` is false if its game lives on in another process. */
void room_close(Hub *hub, Room *room, bool ended);
/* Does nothing for NULL. */
void room_close_if_deserted(Hub *hub, Room *room);
void room_free(Hub *hub, Room *room);

/* Steps its game, and adds the tick to its feed. */
void room_tick(Hub *hub, Room *room, double now_ms);
/* How many ticks its feed should keep. */
uint32_t room_backlog_ticks(const Room *room);

/* Its stream begins anew for this session. */
void room_admit(Hub *hub, Room *room, Session *session, Role role, uint32_t rate);
/* Leaves the seat as it is. Does nothing for a session that is in no room. */
void room_dismiss(Hub *hub, Session *session, double now_ms);

void room_count_heads(Room *room, const Limits *limits);
