/* The status text and sounds that all contests share: the countdown, last seconds and end. */
#pragma once

#include "common/draw/scene.h"

/* For a scene's `status`. It leaves `heading` and, in play, `detail` to the scene. The front end
 * shows the clock and the scores. */
void contest_status(const View *view, Status *status);

/* For a scene's `events`. The fireworks go over `area`. */
void contest_events(const void *before, const void *after, Box area, EventList *events);
