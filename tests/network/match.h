/* Risky players play Breakout over the simulated network, and a hit checker keeps count. */
#pragma once

#include "tests/network/frame_checker.h"
#include "tests/network/hit_checker.h"
#include "tests/network/seam_checker.h"

/* The line that the netcode is designed for: 150 ms there and back. */
#define TYPICAL_LINE ((Line){.delay_ms = 75, .jitter_ms = 30})

typedef struct MatchDef {
    uint32_t seed;
    const RallyMode *mode;
    Line line;
    const Line *neighbour;    /* every fourth player's, if it differs; their claims do not count */
    double frames_per_second; /* 0 gives the players 30, 60, 144 and 60 */
    bool no_prediction, all_in_present;
    uint32_t hits;    /* it ends when the players have seen so many */
    uint32_t players; /* 0 gives four. In Mural, extras fill a wall of panels around them */
    uint32_t seconds; /* of each game of Mural; 0 is as usual */
} MatchDef;

typedef struct MatchResult {
    Tally tally;
    Sights sights;
    SeamSights seam_sights;
    uint32_t reconnections;
    double late_input_share;
    double mean_lead_ticks; /* of what is drawn, over the newest snapshot */
    double share_drawn_off; /* of a player's own hits in classic: the ball was not drawn at its
                               place */
} MatchResult;

MatchResult match_play(const MatchDef *def);

/* Says which of the netcode's promises a match on the typical line broke, or returns NULL. */
const char *match_fault(const MatchResult *result);
