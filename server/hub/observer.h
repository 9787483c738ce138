/* How storage and the cluster watch the rooms of a hub, and put one back. */
#pragma once

#include "server/audience/audience.h"
#include "server/hub/hub.h"
#include "server/room/room.h"

/* At most three, and before there are rooms. */
void hub_observe(Hub *hub, const Observer *observer);

/* NULL unless this process simulates it. */
Room *hub_find_room(const Hub *hub, const char *name);
Audience *hub_audience(const Room *room);
/* The address that opened it; "" for a room that was restored. */
const char *hub_opened_by(const Room *room);

/* Opens a room from a copy of an image that room_save gave, whose tick must lie past any that was
 * sent. Even with no guests it waits a while for its spectators. A mirror of that name becomes the
 * room, and keeps its spectators. Says what is wrong, or returns NULL. */
const char *hub_restore(Hub *hub, const RoomImage *image, double now_ms);
