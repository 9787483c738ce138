/* Builds a board from a level, as wide as the number of players needs. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

/* Lays out the first level from `number` on that has something to break, with every ball on its
 * paddle. If the set has no such level, it uses the built-in set. */
void arcade_deal_level(Arcade *game, Bytes content, uint32_t number);

/* Adapts the board to a change in the number of players, without interrupting play. */
void arcade_fit_board(Arcade *game);

/* The same after a brick has been hit. The server calls this; a step does not resize such a
 * board. */
void arcade_refit(void *state, Bytes content);

/* Removes all falling bonuses, shots, explosions and timed effects. */
void arcade_clear_the_air(Arcade *game);
