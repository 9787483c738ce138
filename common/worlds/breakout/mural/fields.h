#pragma once

#include "common/worlds/breakout/mural/state.h"

enum {
    MURAL_MAX_PLACE = 4096 * FIXED_ONE, /* beyond any point of a wall */
};

extern const Field MURAL_FIELDS[], MURAL_CROSSING_FIELDS[];

/* Whether it ends in one of the state's cells, or in one beside them. */
bool mural_crossing_is_near(const Mural *game, const MuralCrossing *crossing);
const char *mural_check(const void *state);
