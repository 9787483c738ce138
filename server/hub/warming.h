/*
 * With many rooms, each has left the cache by its next tick, and waiting for memory line by line
 * takes longer than the step. So a walk over the rooms asks ahead for what the next ones will
 * touch. Nothing here changes anything.
 */
#pragma once

#include "server/hub/parts.h"

/* Call these before working on `room`. */
void warm_next_step(const Hub *hub, const Room *room);
void warm_next_sends(const Hub *hub, const Room *room);
