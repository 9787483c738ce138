/*
 * What gives when the work of a tick no longer fits in one. A send costs the same whatever its
 * size, so the one saving is to send less often: first to spectators, then to players. Then
 * newcomers are refused. The tick rate never gives.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct SendPolicy {
    uint32_t spectator_stretch; /* multiplies the time between a spectator's messages */
    uint32_t player_stride;     /* the least number of ticks between a player's */
    bool refusing;
} SendPolicy;

/* All zeroes is at ease. */
typedef struct Overload {
    uint32_t level;
    uint32_t calm_windows; /* in a row, at this level */
    uint32_t ticks;
    double busy;
} Overload;

/* `busy` is the share of its period that had passed when a tick's work was done. */
void overload_note_tick(Overload *overload, double busy);
SendPolicy overload_policy(const Overload *overload);
