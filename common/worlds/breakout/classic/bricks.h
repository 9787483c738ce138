/* What hits do to the bricks of classic Breakout. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

/* Takes a hit off a brick, and ends the level if that was the last. */
void breakout_damage_brick(Breakout *game, uint32_t index);

uint32_t breakout_bricks_left(const Breakout *game);

/* Decides how few of the bricks that now stand are "the last", which the balls seek. */
void breakout_plan_homing(Breakout *game);
