/* The four levels of classic Breakout, and how their boards grow with the number of players. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

/* Lays out a new board of `game->level`, with full lives and every ball on its paddle. */
void breakout_deal_board(Breakout *game);

/* Adapts the board to a change in the number of players, without interrupting play. */
void breakout_fit_board(Breakout *game);

/* The same after a brick has been hit. The server calls this; a step does not resize such a
 * board. */
void breakout_refit(void *state, Bytes content);

/* The width of a new player's paddle on the current board. */
double breakout_paddle_width(const Breakout *game);
