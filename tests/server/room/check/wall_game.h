/* One party whose only round is a game of Mural. */
#pragma once

#include "tests/server/room/check/wall_judge.h"

/* With either of the first two, a seed gives the same inputs, joins, drops, pauses and restarts. */
typedef enum Delivery {
    DELIVERY_PUNCTUAL,
    DELIVERY_FORGIVEN, /* some inputs are late, but never too late */
    DELIVERY_ROUGH,    /* some are too late, links stall, and the server is killed */
} Delivery;

typedef struct WallGameDef {
    uint32_t seed, guests, seconds, teams;
    bool mirrored;
    Delivery delivery;
} WallGameDef;

typedef struct WallOutcome {
    const char *fault; /* the first, or NULL */
    uint64_t hash;     /* of every table's final states, from start to end */
} WallOutcome;

WallOutcome wall_game_play(WallGameDef def, WallTally *tally);
