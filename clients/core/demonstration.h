/* A source of states with no server: a world that bots play, here. */
#pragma once

#include "clients/core/roster.h"
#include "clients/core/stage.h"

typedef struct Demonstration {
    double position; /* in ticks */
    AnyState state;
} Demonstration;

void demonstration_start(Demonstration *demonstration, const Scene *scene, int bots, uint32_t seed,
                         Stage *stage, Roster *roster);
void demonstration_advance(Demonstration *demonstration, Stage *stage, double elapsed_ms);
