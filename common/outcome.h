/* How a game stands, and once it is over, how it ended. */
#pragma once

#include "common/world_base.h"

typedef enum OutcomeKind {
    OUTCOME_TOGETHER, /* cooperative: all players win or lose together */
    OUTCOME_PLACES,
    OUTCOME_TEAMS,
} OutcomeKind;

/* Indexed by OutcomeKind; ends in NULL. */
extern const char *const OUTCOME_KIND_NAMES[];

typedef struct Outcome {
    bool over;      /* stays true while the final result shows, until the next game begins */
    bool won;       /* for OUTCOME_TOGETHER, and with `has_goal` */
    uint32_t level; /* from 1 */
    OutcomeKind kind;
    int winning_team; /* of OUTCOME_TEAMS; NO_TEAM for a draw */
    /* Each player's place from 1, indexed by player number, or 0 for an empty seat. Tied players
     * share a place. Not used for OUTCOME_TOGETHER. */
    uint8_t places[MAX_SEATS];
    bool has_goal; /* beside their places, all the players have one aim, which they win or lose */
} Outcome;

/* The usual outcome of a contest: over when world_is_over says so, and the best score wins. */
Outcome outcome_by_score(const void *state);
