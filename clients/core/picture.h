/* Turns the timeline into a frame's shapes. The timeline must have a scene. */
#pragma once

#include "clients/core/timeline/timeline.h"

/* Where the world lies in the viewport. Drawing and pointing both go by this. */
Canvas picture_canvas(const Timeline *timeline, Viewport viewport, ShapeList *list);

/* Draws `frame->view`, `elapsed_ms` after the frame before. */
void picture_draw(Timeline *timeline, Viewport viewport, double elapsed_ms, Frame *frame);
