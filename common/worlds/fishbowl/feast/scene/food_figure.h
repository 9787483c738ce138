/* The food of Feast, as the game and its legend both draw it. */
#pragma once

#include <stdbool.h>

#include "common/draw/canvas.h"

#define CRUMB_COLOUR 0xffe08affU
#define SHRIMP_COLOUR 0xff8f7affU

/* `beat`, from -1 to 1, makes it glow. */
void food_figure_draw(Canvas *canvas, Vec2 centre, bool shrimp, double beat, double opacity);
