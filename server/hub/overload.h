/*
 * Load shedding, for when the work of a tick no longer fits in one. First the rooms that no person
 * plays in slow down. Then sends become rarer, to spectators and then to players, since a send
 * costs the same whatever its size. Last, every newcomer is refused. A game with a human player
 * always runs at 60 Hz.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    OVERLOAD_WINDOW_TICKS = 30,
    MOST_IDLE_STRIDE = 8, /* a mirror takes a feed that is quiet for much longer to be dead */
    MOST_STRETCH = 4,     /* then a spectator at the usual rate is 0.4 s behind */
    MOST_PLAYER_STRIDE = 3,
};

typedef struct SendPolicy {
    uint32_t idle_stride;       /* a room that no person plays in ticks once in so many */
    uint32_t spectator_stretch; /* multiplies the time between a spectator's messages */
    uint32_t player_stride;     /* the least number of ticks between a player's */
    bool refusing;
} SendPolicy;

/* All zeroes sheds nothing. */
typedef struct Overload {
    uint32_t level;
    uint32_t calm_windows; /* in a row, at this level */
    uint32_t ticks;
    double busy;
    bool has_idle_games; /* enough of them to be worth slowing */
} Overload;

/* `busy` is the share of its period that had passed when a tick's work was done. */
void overload_note_tick(Overload *overload, double busy);
SendPolicy overload_policy(const Overload *overload);
