/* A room with no host: whoever comes takes a seat or waits for one, and the players go on to the
 * next game when they like. */
#pragma once

#include "server/room/state.h"

extern const Policy OPEN_POLICY;

/* Sets a new room up from the options of its first join, which may be NULL. */
Denial open_room_open(Room *room, const World *world, const cJSON *json);
