/* What a heat is worth to each guest. Points follow from places alone, and have the same mean in a
 * heat of any size, so they can be added up across heats and across games. */
#pragma once

#include "server/table/result.h"

enum {
    LAST_POINTS = 20,
    FIRST_POINTS = 100,
};

/* Those who are compared with each other: the rows of a heat, or of all its panels. */
typedef struct Rivals {
    const GameResult *result; /* for its outcome and teams */
    Placing **rows;           /* best first */
    uint32_t count;
} Rivals;

uint64_t points_sum_of_scores(Rivals rivals);
/* A score in thousandths of the rivals' mean, given that sum. */
uint32_t points_margin(Rivals rivals, uint64_t sum, const Placing *placing);
/* Fills in the points of the rows that have a guest. `heats` is how many the round has. */
void points_award(Rivals rivals, uint32_t heats);
