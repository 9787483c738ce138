/* The bricks, and the points that breaking them gives. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* Adds those of the next cell, but for its lowest `broken`. They follow from the seed and the
 * cell's place on the wall. */
void mural_lay_bricks(Mural *game, uint32_t broken);

/* Of the nth brick of a cell whose top left is at (0, 0). */
Box mural_brick_box(uint32_t brick);
/* A bit for each brick that stands in that row of one of the state's cells. */
uint8_t mural_standing_bricks(const Mural *game, uint32_t cell, uint32_t row);

/* Bounces the ball off a brick of its cell, or burns through one, if it touches any. */
void mural_hit_bricks(Mural *game, MuralBall *ball, uint32_t cell);

/* At once for a player of this state, and else by a parcel. Nothing for one who has left. */
void mural_give_points(Mural *game, MuralOwner owner, uint32_t points);
