/* The baskets of Catch: they drift about, and take the circles that have an owner. */
#pragma once

#include "common/worlds/circles/catch/state.h"

/* Adds or removes baskets until there are as many as the players need. */
void catch_supply_baskets(Catch *game);

void catch_move_baskets(Catch *game);
void catch_score(Catch *game);
