/* The wall itself: the picture, what still covers it, and the bricks. Each brick covers one tile of
 * its cell, so the picture shows from the paddle upwards as the bricks go. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

void mural_draw_ground(const View *view, Canvas *canvas);
void mural_draw_brick(Canvas *canvas, Box box, MuralBrick kind, Colour colour);
