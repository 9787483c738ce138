/* What hits do to the bricks of classic Breakout. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

/* Takes a hit off a brick, and ends the level if that was the last. */
void breakout_damage_brick(Breakout *game, uint32_t index);

uint32_t breakout_bricks_left(const Breakout *game);

/* Sets the number of remaining bricks at which the balls begin to home in on them. */
void breakout_plan_homing(Breakout *game);
