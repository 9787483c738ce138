/* A source of states with no server: a world that bots play, here, with or without the user. */
#pragma once

#include "clients/core/input_source.h"
#include "clients/core/net/roster.h"
#include "clients/core/view/lesson.h"

typedef struct Cast {
    const Scene *scene;
    int bots;
    int me;       /* the viewer's seat, or NO_PLAYER */
    bool teaches; /* a bot plays that seat too, and a hand shows how. Otherwise the devices do */
} Cast;

typedef struct Demonstration {
    Cast cast;
    int seats;
    double position; /* in ticks */
    Lesson lesson;
    AnyState state;
} Demonstration;

void demonstration_start(Demonstration *demonstration, Cast cast, uint32_t seed, Timeline *timeline,
                         SeatList *roster);
void demonstration_advance(Demonstration *demonstration, Timeline *timeline,
                           InputSource *input_source, double elapsed_ms);
