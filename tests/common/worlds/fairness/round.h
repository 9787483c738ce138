/* One round of a contest, played by simulated players from the countdown to the end. */
#pragma once

#include "tests/common/worlds/fairness/contest.h"

typedef enum Temper {
    TEMPER_ORDINARY,
    TEMPER_CAREFUL,
    TEMPER_SLOPPY,
    TEMPER_STILL,
    TEMPER_SWEEPING,
} Temper;

typedef struct LineUp {
    uint32_t players;
    uint32_t seed;
    Temper tempers[MAX_SEATS];
    bool streamed; /* count the bytes too, which takes longer */
} LineUp;

typedef struct RoundReport {
    uint32_t scores[MAX_SEATS];
    uint32_t longest_waits[MAX_SEATS]; /* in ticks, the first and the last included */
    uint32_t ticks;                    /* of play */
    size_t bytes;
    const char *fault; /* NULL if nothing stuck, escaped or went out of bounds */
} RoundReport;

RoundReport round_play(const TunedContest *contest, const LineUp *line_up);
