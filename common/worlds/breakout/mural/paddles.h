/* The players' paddles, and the ghosts that play where nobody does. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* How far a paddle moves in a tick. */
#define MURAL_KEY_STEP 0.75
#define MURAL_POINTER_STEP 2.5

/* Gives each player a cell of their own, team by team, with the empty cells spread between. */
void mural_arrange_paddles(Mural *game);
/* For a latecomer: an empty cell, or else one to share. */
void mural_place_paddle(Mural *game, MuralPaddle *paddle);

/* A bit for each cell in which a player is playing. */
uint32_t mural_manned_cells(const Mural *game);
void mural_move_paddles(Mural *game);
void mural_move_ghosts(Mural *game);

/* For a ball that has just come down to the paddles' height in the cell at `index`: returns it, if
 * a paddle is under it. */
void mural_meet_paddles(Mural *game, MuralBall *ball, uint32_t index);
