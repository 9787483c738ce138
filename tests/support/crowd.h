/*
 * Seeded players for any world. They join, drop out, return and leave; they play as bots, press
 * things at random, and sit still. When a game is over they deal another, with other options. It
 * is freestanding, so wasm can run it too.
 */
#pragma once

#include "common/random.h"
#include "common/world.h"

typedef enum Manner {
    MANNER_BOT,
    MANNER_WILD,
    MANNER_STILL,
} Manner;

typedef struct Crowd {
    const World *world;
    Random random;
    uint32_t seats;
    Manner manners[MAX_SEATS];
    AnyState state;
} Crowd;

/* Starts the world, with about half of the seats taken. */
void crowd_start(Crowd *crowd, const World *world, uint32_t seed, uint32_t seats);

/* Takes the other seats too. */
void crowd_fill(Crowd *crowd);
/* Begins another game for the same players: a short one, with seeded teams and options. */
void crowd_deal(Crowd *crowd);

/* The comings, goings and inputs of one tick. */
void crowd_act(Crowd *crowd);
/* crowd_act, and then the world's step. */
void crowd_step(Crowd *crowd);
