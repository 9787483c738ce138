/* Where the bodies were in the last ticks, as well as is known: by the server's word up to the
 * newest snapshot, and as predicted from there on. */
#pragma once

#include "common/draw/scene.h"

enum {
    PAST_TICKS = 32,
    MAX_PAST_BODIES = 128, /* any after these are always drawn in the present */
};

/* A Body in half the room. */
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

/* Makes `body` what it was at `tick`, or returns false. `place` is where in a list to look first.
 */
bool past_recall(const Past *past, int64_t tick, uint32_t place, Body *body);
