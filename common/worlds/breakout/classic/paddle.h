/* The paddles of classic Breakout. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

/* NULL for an empty seat. */
const BreakoutPaddle *breakout_paddle_of(const Breakout *game, int player);

/* Puts a paddle's centre as near to `x` as the walls allow. */
void breakout_place_paddle(const Breakout *game, BreakoutPaddle *paddle, double x);
void breakout_spread_paddles(Breakout *game);
void breakout_move_paddles(Breakout *game);

/* Gives a player who has just been seated a paddle, in the widest gap between the others. */
void breakout_add_paddle(Breakout *game, int player, double width);
void breakout_remove_paddle(Breakout *game, int player);
