/*
 * What `make tuning` needs to know of a contest. Each has a file here, and a line in main.c.
 */
#pragma once

#include "common/world.h"
#include "tests/common/worlds/fairness/hand.h"

/* For `fault` to remember things in. It is all zeroes when a round begins. */
typedef struct Watch {
    uint32_t ticks[256];
    Vec2 places[256];
} Watch;

typedef enum Temper {
    TEMPER_ORDINARY,
    TEMPER_CAREFUL,
    TEMPER_SLOPPY,
    TEMPER_SLOW, /* sloppy, and sees and moves in twice the time */
    TEMPER_STILL,
    TEMPER_SWEEPING,
} Temper;

enum {
    MAX_VARIANTS = 2,
};

/* A player who makes one of the game's choices another way. Their score shows whether it pays. */
typedef struct Variant {
    const char *name; /* "masher" */
    Input (*play)(const void *seen, int player, Hand *hand);
    Temper temper;
    Temper rival;       /* the player to compare with, who plays the usual way */
    double least, most; /* the limits of the variant's score over the rival's; 0 for none */
} Variant;

typedef struct TunedContest {
    const World *world;
    double budget_bytes; /* of the stream, for each of 32 players in each tick */

    /* What a simulated player does, who sees the state of 200 ms ago. Every pointer position must
     * come from hand_move, which adds the error of the player's manner. */
    Input (*play)(const void *seen, int player, Hand *hand);
    /* The input of one who goes to and fro without looking. `swing` runs from -1 to 1 and back. */
    Input (*sweep)(const void *seen, int player, double swing);
    double sweep_seconds; /* there and back; each round takes from half to twice of this */

    /* Whether the player touched a ball, a circle, food or a rival in this step. */
    bool (*touched)(const void *before, const void *after, int player);
    /* Says what has stuck or escaped, or returns NULL. It is asked after every step of play. */
    const char *(*fault)(const void *before, const void *after, Watch *watch);

    /* These two are optional. */
    Variant variants[MAX_VARIANTS];
    double slow_wait_s; /* the limit of a slow player's longest wait, in nine rounds of ten */
} TunedContest;

extern const TunedContest RING_CONTEST, CATCH_CONTEST, FEAST_CONTEST;
