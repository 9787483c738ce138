/* The balls of classic Breakout: serving, flying, bouncing and getting lost. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

/* Gives a player a ball of their own, on their paddle. */
void breakout_add_ball(Breakout *game, int player, uint32_t wait_ticks);
/* Removes a leaver's balls. Balls that the leaver hit last go back to their owners. */
void breakout_remove_balls(Breakout *game, int player);

/* Puts a ball on its owner's paddle, from which it leaves by itself after `wait_ticks`. */
void breakout_serve(Breakout *game, BreakoutBall *ball, uint32_t wait_ticks);
void breakout_launch(Breakout *game, BreakoutBall *ball);

/* Keeps the balls that are not flying on their paddles. */
void breakout_carry_balls(Breakout *game);
/* One tick of play. It ends the phase if the last brick falls or the last life is lost. */
void breakout_step_balls(Breakout *game);
