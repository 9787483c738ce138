/* What carom-bot prints at the end of a run. */
#pragma once

#include "clients/bot/tally.h"

typedef struct Attendance {
    int asked, placed;
} Attendance;

typedef struct Report {
    const char *link;
    int rooms;
    double seconds;
    Attendance players, spectators;
    uint32_t best_score;
    const RunTally *tally;
} Report;

void report_print(const Report *report);
void report_print_json(const Report *report);
