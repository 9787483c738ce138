/*
 * A player's source of states. It runs the whole world ahead of the newest snapshot, to the tick
 * at which an input that is sent now will reach the server. Whenever a snapshot comes it starts
 * over from that, replaying this player's inputs and holding everyone else's.
 */
#pragma once

#include "clients/core/net/clock.h"
#include "clients/core/net/input_log.h"
#include "clients/core/timeline/timeline.h"
#include "proto/protocol.h"

enum {
    MAX_PREDICTED_TICKS = 30 + MAX_QUIET_TICKS,
    /* On a link too slow for that, inputs are still stamped to be in time, and take a moment to
     * show. That is easier to play with than a paddle that is forever pulled back. */
    MAX_STAMPED_TICKS = 60,
};

typedef struct Prediction {
    Clock clock;
    int64_t confirmed_tick; /* -1 before the first snapshot */
    int64_t agreed_tick;    /* the newest snapshot that held this player's input for its tick */
    bool corrected;         /* the next snapshot follows from a past that was stepped again */
    bool outdated;          /* the timeline does not follow from `confirmed` and the inputs */
    bool stepping;          /* the server is known to be stepping the game, and not holding it */
    bool all_in_present;
    /* How far behind a snapshot is as it comes, in ticks: the mean, and the mean distance from it.
     */
    double lead, lead_spread;
    int64_t measured_tick;
    AnyState confirmed; /* the newest snapshot, with the own inputs that it will yet get */
    AnyState final;     /* the newest that no late input can change */
    AnyState work;
} Prediction;

/* A join that was sent at `sent_ms` reached the room in its tick `tick`, and is answered now. */
void prediction_start(Prediction *prediction, double tick, double sent_ms, double now_ms);
/* True if a game begins or goes on with this state, after a hold or in place of another. */
bool prediction_confirm(Prediction *prediction, Timeline *timeline, const Scene *scene,
                        const InputLog *inputs, const void *state, int64_t tick);
/* Follows that, with the newest final state. Whatever needs proof is shown from these alone. */
void prediction_prove(Prediction *prediction, Timeline *timeline, const void *state, int64_t tick);

/* The room's tick, with its fraction, that this player lives in now. Needs a snapshot. */
double prediction_position(Prediction *prediction, double round_trip_ms, double now_ms);
/* Brings the timeline to `tick`, or as near as MAX_PREDICTED_TICKS allows. */
void prediction_run(Prediction *prediction, Timeline *timeline, const InputLog *inputs,
                    int64_t tick);
