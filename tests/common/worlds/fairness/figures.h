/* How fair and how lively a contest is, over many rounds. */
#pragma once

#include "tests/common/worlds/fairness/contest.h"

typedef struct Figures {
    /* Among ordinary players. */
    double mean_score;
    double seat_scores[MAX_SEATS]; /* each seat's mean, over the mean of all */
    double seat_wins[MAX_SEATS];   /* its share of the wins; a tie is shared */
    double worst_seat;             /* the furthest of seat_scores from 1, as a distance */
    double median_wait_s;
    double bytes; /* for each player in each tick */

    double careful_wins;   /* the share of rounds in which one careful player beat one sloppy */
    double still_score;    /* one such player's mean, over the mean of the others */
    double sweeping_score; /* the same */
    double sweeping_bytes; /* when everyone sweeps */
    double slow_wait_s;    /* one slow player's longest wait, in nine rounds of ten */
    double variant_scores[MAX_VARIANTS]; /* see Variant */
    const char *fault;                   /* the first, if any */
    uint32_t seed_of_fault;
} Figures;

/* Plays each line-up for so many rounds, with the seeds from 1. */
Figures figures_measure(const TunedContest *contest, uint32_t players, uint32_t rounds);
