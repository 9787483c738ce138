#pragma once

#include "common/draw/scene.h"

/* The floor, the stretches, the clock in the middle and the bricks. */
void ring_draw_ground(const View *view, Canvas *canvas);
