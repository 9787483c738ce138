/*
 * Works out where to draw each body: interpolated between two ticks, plus what is left of its
 * corrections. A correction changes the simulation at once, and only the picture lags behind.
 *
 * Another player's input cannot be predicted. So a body slows down as its doubt grows, until it is
 * drawn at a tick that the server has confirmed, and it catches up afterwards.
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
    Body recalled; /* the body as it was `delay` ticks ago, if `delay` is not 0 */
    Trail trail;
} Track;

typedef struct Motion {
    int64_t tick;   /* the newer one of the last frame, or -1 */
    BodyList exact; /* the bodies at that tick */
    BodyList drawn; /* in the same order */
    unsigned current;
    Track tracks[2][MAX_BODIES]; /* in that order too; the other array is the previous frame's */
    BodyList spare;

    double now;  /* of the last frame, in ticks */
    bool doubts; /* some body had a doubt in that frame, so past ticks must be recorded */
    Past past;
} Motion;

/* The two ticks between which a frame lies. */
typedef struct Between {
    const void *older, *newer;
    int64_t tick; /* of the newer */
    double share;
    double lead; /* how many ticks earlier the newest snapshot can be relied on to be */
} Between;

void motion_clear(Motion *motion);
/* Records the best known state of a tick, for bodies that are drawn late. */
void motion_remember(Motion *motion, const Scene *scene, const void *state, int64_t tick, int me);
/* `state` is the corrected state of `motion->tick`. */
void motion_correct(Motion *motion, const Scene *scene, const void *state, int me);
/* Fills `motion->drawn`. */
void motion_advance(Motion *motion, const Scene *scene, Between between, int me, double elapsed_ms);
void motion_draw_trails(const Motion *motion, Canvas *canvas);
