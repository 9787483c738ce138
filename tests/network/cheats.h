/* What a player gains by stamping inputs with ticks that have passed. */
#pragma once

#include "server/base/limits.h"
#include "tests/network/rally.h"

typedef enum Cheat {
    CHEAT_NONE,
    CHEAT_ALWAYS, /* backdates every input as far as it may */
    CHEAT_MISSES, /* backdates only the dash for a ball that it is about to miss */
} Cheat;

/* The points that one simulated player makes beside three bots, in the real hub. */
double cheats_score(const RallyMode *mode, Cheat cheat, Limits limits, uint32_t seconds,
                    uint32_t seed);
/* Prints a table, and says whether no cheat gains too much. */
bool cheats_check(uint32_t seconds, uint32_t seed);
