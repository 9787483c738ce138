/* What a heat is worth to each guest. Points follow from places alone, and have the same mean in a
 * heat of any size, so they can be added up across heats and across games. */
#pragma once

#include "server/table/result.h"

enum {
    LAST_POINTS = 20,
    FIRST_POINTS = 100,
};

/* A score in thousandths of the mean at its table. */
uint32_t points_margin(const GameResult *result, const Placing *placing);
/* Fills in the points of the placings that have a guest. `heats` is how many the round has. */
void points_award(GameResult *result, uint32_t heats);
