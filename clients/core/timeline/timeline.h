/*
 * The moment that is shown: the states of two ticks in a row, and a point between them. A source
 * of states (a prediction, a spectator's playback, a demonstration, a replay) puts each tick here
 * in turn, and knows nothing of drawing:
 *
 *     while (timeline->tick < position)
 *         timeline_show(timeline, scene, next_state, timeline->tick + 1, STATE_CONFIRMED);
 *     timeline_place(timeline, position);
 */
#pragma once

#include "clients/core/view/camera.h"
#include "clients/core/view/effects.h"
#include "clients/core/view/motion.h"

typedef struct Timeline {
    const Scene *scene; /* NULL while there is nothing to show */
    int me;
    int64_t tick;          /* of the newer state */
    double share;          /* of the way from the older state to the newer */
    const void *confirmed; /* the newest final state, if the newer state is only predicted */
    int64_t confirmed_tick;
    int64_t snapshot_tick; /* of the newest snapshot, which a late input may still change */
    double lead;           /* for a prediction: the most ticks by which snapshots lag behind it */
    bool held;             /* the server's last two states were of the same step */
    bool watched;          /* frames are being drawn, so events and corrections matter */

    StepObserver *observer;
    void *observer_context;

    Camera camera;
    Motion motion;
    EffectSet effects;
    unsigned newer;
    AnyState states[2];
} Timeline;

typedef enum Certainty {
    STATE_PREDICTED,
    STATE_SENT, /* by the server, but not yet final */
    STATE_CONFIRMED,
} Certainty;

void timeline_clear(Timeline *timeline);

/* Copies `state`. If `tick` follows the timeline's, bodies glide there and its events are played;
 * otherwise it is a cut. */
void timeline_show(Timeline *timeline, const Scene *scene, const void *state, int64_t tick,
                   Certainty certainty);
/* Starts over from a state of the same scene. If the ticks that follow come out differently from
 * those that were drawn, the difference fades instead of jumping. */
void timeline_rewind(Timeline *timeline, const void *state, int64_t tick);
/* Plays those events of a step that have not been played yet. */
void timeline_play_events(Timeline *timeline, const void *before, const void *after, int64_t tick,
                          Certainty certainty);
/* `position` is in ticks, and is clamped to the timeline's two ticks. */
void timeline_place(Timeline *timeline, double position);

/* 1 in play, and 0 while the server holds the game. Any other value means two different games. */
static inline uint32_t steps_between(const void *before, const void *after)
{
    return ((const WorldBase *)after)->tick - ((const WorldBase *)before)->tick;
}

static inline const void *timeline_state(const Timeline *timeline)
{
    return &timeline->states[timeline->newer];
}

static inline const void *timeline_older_state(const Timeline *timeline)
{
    return &timeline->states[1 - timeline->newer];
}

static inline const void *timeline_confirmed(const Timeline *timeline)
{
    return timeline->confirmed != NULL ? timeline->confirmed : timeline_state(timeline);
}
