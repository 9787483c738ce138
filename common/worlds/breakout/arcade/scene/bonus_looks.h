/*
 * How bonuses look. Both shape and colour show the kind. A good bonus is a green capsule, a penalty
 * is red and pointed, one that may be either is a violet square, and points are gold.
 */
#pragma once

#include "common/draw/canvas.h"
#include "common/worlds/breakout/arcade/kinds.h"

const char *bonus_looks_title(Bonus bonus);
/* What it does; "" where the title says it all. */
const char *bonus_looks_meaning(Bonus bonus);
/* Bright enough for text on the court. */
Colour bonus_looks_colour(Bonus bonus);
void bonus_looks_draw(Canvas *canvas, Bonus bonus, Vec2 centre, double width);
