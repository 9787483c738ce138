/*
 * With many rooms, each has left the cache by its next tick, and waiting for memory line by line
 * takes longer than the step. So a walk over the rooms prefetches what the next ones will touch.
 * Nothing here changes anything.
 */
#pragma once

#include "server/hub/state.h"

/* Call these before working on `room`. */
void prefetch_next_steps(const HubRoom *room);
void prefetch_next_sends(const HubRoom *room);
