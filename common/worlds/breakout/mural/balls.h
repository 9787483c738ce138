/* A ball's flight within a cell. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* How many balls are in each of the state's cells. A cell's last ball never leaves it, so that no
 * part of the wall is ever without balls. */
void mural_count_balls(const Mural *game, uint8_t counts[MURAL_MAX_CELLS]);

void mural_step_balls(Mural *game);
