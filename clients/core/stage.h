/*
 * The moment that is shown: the states of two ticks in a row, and a point between them. A source
 * of states (a prediction, a spectator's playback, a demonstration, a replay) puts each tick here
 * in turn, and knows nothing of drawing:
 *
 *     while (stage->tick < position)
 *         stage_show(stage, scene, next_state, stage->tick + 1, STATE_CONFIRMED);
 *     stage_place(stage, position);
 */
#pragma once

#include "clients/core/effects.h"
#include "clients/core/motion.h"

typedef struct Stage {
    const Scene *scene; /* NULL while there is nothing to show */
    int me;
    int64_t tick;          /* of the newer state */
    double share;          /* of the way from the older state to the newer */
    const void *confirmed; /* the server's word, where the newer state is only predicted */
    int64_t confirmed_tick;
    bool watched; /* frames are being drawn, so events and corrections matter */

    StepObserver *observer;
    void *observer_context;

    Motion motion;
    Effects effects;
    unsigned newer;
    AnyState states[2];
} Stage;

typedef enum Certainty {
    STATE_PREDICTED,
    STATE_CONFIRMED,
} Certainty;

void stage_clear(Stage *stage);

/* Copies `state`. If `tick` follows the stage's, bodies glide there and its events are played;
 * otherwise it is a cut. */
void stage_show(Stage *stage, const Scene *scene, const void *state, int64_t tick,
                Certainty certainty);
/* Starts over from a state of the same scene. If the ticks that follow come out differently from
 * those that were drawn, the difference fades instead of jumping. */
void stage_rewind(Stage *stage, const void *state, int64_t tick);
/* Plays those events of a step that have not been played yet. */
void stage_play_events(Stage *stage, const void *before, const void *after, int64_t tick,
                       Certainty certainty);
/* `position` is in ticks, and is held to the stage's two. */
void stage_place(Stage *stage, double position);

static inline const void *stage_state(const Stage *stage)
{
    return &stage->states[stage->newer];
}

static inline const void *stage_older_state(const Stage *stage)
{
    return &stage->states[1 - stage->newer];
}

static inline const void *stage_confirmed(const Stage *stage)
{
    return stage->confirmed != NULL ? stage->confirmed : stage_state(stage);
}
