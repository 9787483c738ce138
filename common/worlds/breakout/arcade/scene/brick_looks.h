/* How arcade's bricks look. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/arcade/arcade.h"

/* Metal grows darker as it weakens. */
Colour brick_looks_colour(uint8_t kind, uint8_t hits);

/* A whole brick, outside any board. */
void brick_looks_draw_one(Canvas *canvas, Vec2 centre, uint8_t kind);

/* In the dark, only bricks near a ball show. */
void brick_looks_draw(const View *view, Canvas *canvas, bool in_the_dark);
