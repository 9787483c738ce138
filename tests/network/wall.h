/*
 * A party that plays Mural again and again in a network's room. Most of its guests are extras, who
 * have no client and no delay, and whose fingers sweep their cells in every tick.
 *
 *     Wall *wall = wall_open(network, 90);
 *     ... network_add ...
 *     wall_start(wall, 1024);
 */
#pragma once

#include "tests/network/network.h"

typedef struct Wall {
    Network *network;
    Session *host;
    int64_t steered_tick;
    uint64_t inputs;                 /* that the extras have sent */
    Session *extras[MAX_GUESTS + 1]; /* by guest */
} Wall;

/* With 0 seconds, a game is as long as usual. The caller frees the wall. */
Wall *wall_open(Network *network, uint32_t seconds);
/* Waits for the peers to join, adds extras up to so many guests, and starts the first round. */
void wall_start(Wall *wall, uint32_t guests);
