/* What carom-bot prints at the end of a run. */
#pragma once

#include "clients/bot/tally.h"

typedef struct Turnout {
    int asked, placed;
} Turnout;

typedef struct Report {
    const char *link;
    int rooms;
    double seconds;
    Turnout players, spectators;
    uint32_t best_score;
    const RunTally *tally;
} Report;

void report_print(const Report *report);
void report_print_json(const Report *report);
