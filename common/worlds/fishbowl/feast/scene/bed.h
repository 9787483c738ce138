/* What Feast adds to the plain bowl: light from above, and pebbles below. */
#pragma once

#include "common/draw/canvas.h"

/* `glass` is half the bowl's width and half its height. */
void feast_draw_bed(Canvas *canvas, Vec2 glass);
