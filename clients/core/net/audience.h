/* A party's cheers and votes, whose tallies come as notes among the snapshots. */
#pragma once

#include "clients/core/types/frame.h"

typedef struct Audience {
    bool has_baseline; /* the totals are known, so their growth can be shown */
    uint32_t totals[TALLIED_CHEERS];
    uint32_t unreported[TALLIED_CHEERS];
    uint32_t ballot;
    uint32_t votes[TALLIED_ROUNDS];
} Audience;

/* Skips a note that is no tally, or a damaged one. */
void audience_read(Audience *audience, Bytes note);
/* Gives the frame the votes, and the cheers that arrived since the last frame. */
void audience_report(Audience *audience, Frame *frame);
