/* What a hub offers its Router, so that it can be one of several. */
#pragma once

#include "server/hub/observer.h"
#include "server/hub/session.h"

/* Before there are rooms. */
void hub_set_router(Hub *hub, const Router *router);

/* Whether it has a room or a mirror of that name. */
bool hub_serves(const Hub *hub, const char *name);
/* Opens an audience with no room. `mirror` is the router's, and hub_find_mirror gives it back. It
 * closes as soon as nothing holds it, so follow this with the joins that have waited for it. */
Audience *hub_open_mirror(Hub *hub, const char *name, void *mirror, double now_ms);
void *hub_find_mirror(const Hub *hub, const char *name);

/* Sets how many mirrors a room has, or how many tunnels a mirror has. Any keep it open and awake.
 */
void hub_hold_room(Hub *hub, const char *name, uint32_t holds, double now_ms);
/* Has the clients of a room or a mirror reconnect, and forgets it without ending its game. */
void hub_evict(Hub *hub, const char *name, double now_ms);

/* False for a room that is in no list. */
bool hub_summarise_room(const Room *room, RoomSummary *summary);
/* Replaces the rooms that other processes list. */
void hub_list_remote_rooms(Hub *hub, const RoomSummary *rooms, size_t count);
