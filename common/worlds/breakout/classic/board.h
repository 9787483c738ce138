/* The four levels of classic Breakout, and how their boards grow with the number of players. */
#pragma once

#include "common/worlds/breakout/classic/breakout.h"

/* Lays out a new board of `game->level`, with full lives and every ball on its paddle. */
void breakout_deal_board(Breakout *game);

/* Follows a change in the number of players, without stopping those who play. */
void breakout_fit_board(Breakout *game);

/* For a newcomer to the present board. */
double breakout_paddle_width(const Breakout *game);

/* Takes a hit off a brick, and ends the level if that was the last. */
void breakout_damage_brick(Breakout *game, uint32_t index);

uint32_t breakout_bricks_left(const Breakout *game);

/* Decides how few of the bricks that now stand are "the last", which the balls seek. */
void breakout_plan_homing(Breakout *game);
