/* From a level of a set to a board that is as wide as its players need. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

/* Lays out the first level from `number` on that has something to break, with every ball on its
 * paddle. Where the set has none, the built-in set takes its place. */
void arcade_deal_level(Arcade *game, Bytes content, uint32_t number);

/* Follows a change in the number of players, without stopping those who play. */
void arcade_fit_board(Arcade *game);

/* The same for a board that a brick has been hit on, which no step resizes. */
void arcade_refit(void *state, Bytes content);

/* Takes away all that falls, flies up, burns or is still to run out. */
void arcade_clear_the_air(Arcade *game);
