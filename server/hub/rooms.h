/* The hub's rooms and mirrors: opening them, ticking them, letting them sleep, and closing them. */
#pragma once

#include "server/hub/state.h"
#include "server/room/opening.h"

/* It is not yet the hub's. Follow it with rooms_add, or else free() it. */
HubRoom *rooms_prepare(Hub *hub, const char *name);
/* Gives it an audience. `opener` may be NULL. */
void rooms_add(HubRoom *room, const Session *opener, double now_ms);
/* Gives it its Room, after rooms_add. A mirror has none. */
void rooms_start(HubRoom *room, Room *started);
/* Whether this session's address may open one more. */
bool rooms_may_be_opened_by(const Session *session);

/* Steps it, and publishes the tick. */
void rooms_tick(HubRoom *room, double now_ms);
/* Has it tick again, if it was asleep, and says whether it was. */
bool rooms_wake(HubRoom *room, double now_ms);
/* If nobody is connected to it, lets it sleep or closes it, when the time for that has come. Does
 * nothing for NULL. */
void rooms_review(HubRoom *room, double now_ms);
/* Closes the sleeping rooms whose time is up. */
void rooms_expire(Hub *hub, double now_ms);

/* For a room that room_has_failed: tells everyone, and sends them away. */
void rooms_close_failed(HubRoom *room, double now_ms);
/* It has no members. `ended` is false if its game lives on in another process. */
void rooms_close(HubRoom *room, bool ended, double now_ms);
/* The same, but tells nobody. */
void rooms_free(HubRoom *room);

/* Tells the broadcaster of the hub's tick and its overload. */
void rooms_set_pace(Hub *hub);
