/* The four levels of classic Breakout, and how their boards grow with the number of players. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

/* Lays out a new board of `game->level`, with full lives and every ball on its paddle. */
void breakout_deal_board(Breakout *game);

/* Follows a change in the number of players, without stopping those who play. */
void breakout_fit_board(Breakout *game);

/* The same for a board that a brick has been hit on, which no step resizes. */
void breakout_refit(void *state, Bytes content);

/* For a newcomer to the present board. */
double breakout_paddle_width(const Breakout *game);
