/* Arcade's balls: serving, bouncing, sticking, coming back and getting lost. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

enum {
    /* A ball that does nothing for so long returns to its owner's paddle, at no cost. */
    ARCADE_IDLE_BALL_TICKS = 10 * TICKS_PER_SECOND,
};

/* Serves the player one more ball. NULL if the board is full. */
ArcadeBall *arcade_add_ball(Arcade *game, int player);
/* The same, but the ball flies at once. */
void arcade_add_extra_ball(Arcade *game, int player);
/* Removes a leaver's balls. Balls that the leaver hit last go back to their owners. */
void arcade_remove_balls(Arcade *game, int player);
/* Leaves each player one ball, on their paddle. */
void arcade_serve_anew(Arcade *game);

/* Keeps the balls that are not flying on their paddles. */
void arcade_carry_balls(Arcade *game);
void arcade_step_balls(Arcade *game);

/* The paddle whose floor bonus lasts longest, or NULL if there is no floor. */
const ArcadePaddle *arcade_floor_keeper(const Arcade *game);
