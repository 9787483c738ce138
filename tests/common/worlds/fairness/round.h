/* One round of a contest, played by simulated players from the countdown to the end. */
#pragma once

#include "tests/common/worlds/fairness/contest.h"

typedef struct LineUp {
    uint32_t players;
    uint32_t seed;
    Temper tempers[MAX_SEATS];
    const Variant *variants[MAX_SEATS]; /* NULL for the usual way to play */
    bool streamed;                      /* count the bytes too, which takes longer */
} LineUp;

typedef struct RoundReport {
    uint32_t scores[MAX_SEATS];
    uint32_t longest_waits[MAX_SEATS]; /* in ticks, the first and the last included */
    uint32_t ticks;                    /* of play */
    size_t bytes;
    const char *fault; /* NULL if nothing stuck, escaped or went out of bounds */
} RoundReport;

RoundReport round_play(const TunedContest *contest, const LineUp *line_up);
