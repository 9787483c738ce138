/* A source of states with no server: a world that bots play, here. */
#pragma once

#include "clients/core/net/roster.h"
#include "clients/core/timeline/timeline.h"

typedef struct Demonstration {
    double position; /* in ticks */
    AnyState state;
} Demonstration;

void demonstration_start(Demonstration *demonstration, const Scene *scene, int bots, uint32_t seed,
                         Timeline *timeline, SeatList *roster);
void demonstration_advance(Demonstration *demonstration, Timeline *timeline, double elapsed_ms);
