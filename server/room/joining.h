/* How a connection becomes a guest, or the same guest again, and how it goes. There is one way to
 * return, whatever the room's policy: by a token, by a browser's id, or on the same connection. */
#pragma once

#include "server/room/definitions.h"

/* Whether the join brings the token or the browser of a guest, or the token of a host. */
bool room_recognises(const Room *room, const JoinMessage *join);
bool room_knows_host(const Room *room, const char *host_token);

/* A denial changes nothing. Else `placement`, which says who the connection was, says who it is. If
 * it was another guest, that one has left. */
Denial room_join(Room *room, const JoinRequest *request, Placement *placement, double now_ms);

/* The guest's link is down, and their place is kept. These do nothing for guest 0. */
void room_drop(Room *room, uint32_t id, double now_ms);
/* The guest means to go. */
void room_leave(Room *room, uint32_t id, double now_ms);
/* The operator removes them. */
void room_remove(Room *room, uint32_t guest, const char *sentence, double now_ms);

Denial room_deny_token(void);
/* Asks for a name that the join has held back, unless the room has nicknames. */
Denial room_check_name_offer(const Room *room, const JoinMessage *join);
