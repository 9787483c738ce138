/* A party's cheers, votes and fans, whose tallies come as notes among the snapshots. */
#pragma once

#include "clients/core/types/frame.h"

typedef struct Reactions {
    bool has_baseline; /* the totals are known, so their growth can be shown */
    uint32_t totals[TALLIED_CHEERS];
    uint32_t unreported[TALLIED_CHEERS];
    uint32_t ballot;
    uint32_t votes[TALLIED_ROUNDS];
    uint32_t fans[MAX_SEATS];
} Reactions;

/* Skips a note that is no tally, or a damaged one. */
void reactions_read(Reactions *reactions, Bytes note);
/* Gives the frame the votes, the fans, and the cheers that arrived since the last frame. */
void reactions_report(Reactions *reactions, Frame *frame);
