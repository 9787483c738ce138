/* The bodies' positions in the last ticks. They are from snapshots up to the newest one, and
 * predicted after that. */
#pragma once

#include "common/draw/scene.h"

enum {
    PAST_TICKS = 32,
    MAX_PAST_BODIES = 128, /* any after these are always drawn in the present */
};

/* A Body, packed into half the space. */
typedef struct PastBody {
    uint32_t key, look;
    Colour colour;
    float x, y, angle, trail, doubt;
} PastBody;

typedef struct PastTick {
    int64_t tick;
    uint32_t count;
    PastBody bodies[MAX_PAST_BODIES];
} PastTick;

typedef struct Past {
    PastTick ticks[PAST_TICKS]; /* by tick, modulo the length */
} Past;

void past_clear(Past *past);
void past_record(Past *past, int64_t tick, const BodyList *bodies);

/* Sets `body` to what it was at `tick`, or returns false. `place` is the index to try first. */
bool past_recall(const Past *past, int64_t tick, uint32_t place, Body *body);
