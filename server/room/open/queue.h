/* Those who wait for a seat, in the order in which they came. One who is away keeps their place for
 * as long as a seat is kept, but holds nobody up. */
#pragma once

#include "server/room/open/state.h"

bool queue_holds(const Room *room, uint32_t guest);
/* There must be room. One who waits already keeps their place, and is told it again. */
void queue_enter(Room *room, uint32_t guest);
/* Does nothing for a guest who does not wait. */
void queue_leave(Room *room, uint32_t guest);

/* These count only those who are connected. The first is 0 if there is none. */
uint32_t queue_first(const Room *room);
uint32_t queue_count(const Room *room);
/* Tells each whose place has changed. */
void queue_announce(Room *room);
