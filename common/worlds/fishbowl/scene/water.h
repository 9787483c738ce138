/* The bowl itself: its glass, its water, its weeds and its bubbles. */
#pragma once

#include "common/draw/scene.h"

/* The original's colours. The water is the bowl's, thinned so that many fish show in it. */
#define ROOM_COLOUR 0x282832ffU
#define GLASS_COLOUR 0x00ffbaffU
#define DEEP_WATER 0x0c2f3effU

/* From -1 to 1; still, for those who asked for less motion. */
double water_sway(const View *view, double per_second, double phase);

/* `glass` is half its width and half its height. A larger bowl has more in it. */
void water_draw(const View *view, Canvas *canvas, Vec2 glass);
