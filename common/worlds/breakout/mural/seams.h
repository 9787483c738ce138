/*
 * Every edge of every cell is a seam, which holds a ball for MURAL_SEAM_TICKS. That is long enough
 * to tell another panel of it. Since the seams within a panel are just as slow, no cell is better
 * than another, and nothing that a neighbour does can reach a player before their client knows of
 * it.
 */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* Takes a ball to the next cell in that direction. With (0, 0) it goes back to its own cell's top.
 * The caller removes it from `balls`. */
void mural_enter_seam(Mural *game, MuralBall ball, int across, int down);
/* Adds the balls that are due, at the tops of their cells. */
void mural_serve(Mural *game);
/* Lets out the balls whose time has come, and forgets those that have gone to other panels. */
void mural_leave_seams(Mural *game);

/* The table at which a crossing ends. */
uint32_t mural_crossing_table(const Mural *game, const MuralCrossing *crossing);
/* What must be added to a point just beyond the state's cells, to bring it round the wall's edge.
 */
Vec2 mural_wrap_shift(const Mural *game, Fixed x, Fixed y);
/* Moves both ends. */
void mural_shift_crossing(MuralCrossing *crossing, Vec2 by);

static inline bool mural_has_room_for_a_ball(const Mural *game)
{
    return game->ball_count + game->crossing_count < MURAL_MAX_BALLS;
}
