/* Turns the timeline into a frame's shapes. The timeline must have a scene. */
#pragma once

#include "clients/core/timeline/timeline.h"
#include "clients/core/view/devices.h"

/* Where the world lies in the viewport. Drawing and pointing both go by this. */
Surface picture_surface(const Timeline *timeline, Viewport viewport);

/* Draws `frame->view`, `elapsed_ms` after the frame before. */
void picture_draw(Timeline *timeline, Viewport viewport, const Devices *devices, double elapsed_ms,
                  Frame *frame);
