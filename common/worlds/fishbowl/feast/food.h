/* The food of Feast: it is sprinkled, eaten, and knocked out of fish again. */
#pragma once

#include "common/worlds/fishbowl/feast/state.h"

#define FEAST_SPILL_REACH 60.0

/* Lets the fish eat, and sprinkles more when it is time. */
void feast_feed(Feast *game);

/* Takes some of its points from the fish at `index`, which is knocked along `way`, and scatters
 * them as crumbs. */
void feast_spill(Feast *game, uint32_t index, Vec2 way);
