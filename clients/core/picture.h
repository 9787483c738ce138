/* Turns the stage into a frame's shapes. The stage must have a scene. */
#pragma once

#include "clients/core/stage.h"

/* Where the world lies in the viewport. Drawing and pointing both go by this. */
Canvas picture_canvas(const Stage *stage, Viewport viewport, ShapeList *list);

/* Draws `frame->view`, `elapsed_ms` after the frame before. */
void picture_draw(Stage *stage, Viewport viewport, double elapsed_ms, Frame *frame);
