/*
 * Where to draw each body: between two ticks, plus what is left of the corrections to it. A
 * correction changes the simulation at once, and only the picture lags behind.
 *
 * What another player decides cannot be predicted. So a body slows down as its doubt grows, until
 * it is drawn at a tick that the server has confirmed, and it catches up afterwards.
 */
#pragma once

#include "clients/core/view/past.h"
#include "clients/core/view/trail.h"
#include "common/draw/scene.h"

/* How far a number is drawn from its true value, and how fast that is changing. */
typedef struct Lag {
    double size, speed;
} Lag;

/* What is remembered of a body from one frame to the next. */
typedef struct Track {
    Lag x, y, angle;
    double delay;  /* in ticks */
    Body recalled; /* what it was so long ago, if that is not 0 */
    Trail trail;
} Track;

typedef struct Motion {
    int64_t tick;   /* the newer one of the last frame, or -1 */
    BodyList exact; /* the bodies at that tick */
    BodyList drawn; /* in the same order */
    unsigned current;
    Track tracks[2][MAX_BODIES]; /* in that order too; the other half is the frame's before */
    BodyList spare;

    double now;  /* of the last frame, in ticks */
    bool doubts; /* some body did in that frame, so the past is wanted */
    Past past;
} Motion;

/* The two ticks between which a frame lies. */
typedef struct Between {
    const void *older, *newer;
    int64_t tick; /* of the newer */
    double share;
    double lead; /* how many ticks before it the server's word can be counted on */
} Between;

void motion_clear(Motion *motion);
/* Notes the best knowledge of a tick, for bodies that are drawn late. */
void motion_remember(Motion *motion, const Scene *scene, const void *state, int64_t tick, int me);
/* `state` is what `motion->tick` has turned out to be. */
void motion_correct(Motion *motion, const Scene *scene, const void *state, int me);
/* Fills `motion->drawn`. */
void motion_advance(Motion *motion, const Scene *scene, Between between, int me, double elapsed_ms);
void motion_draw_trails(const Motion *motion, Canvas *canvas);
