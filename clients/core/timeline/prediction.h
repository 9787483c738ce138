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
    /* On a link that is too slow to predict in full, inputs are still stamped to arrive in time,
     * and take a moment to show. That is easier to play than a paddle that keeps being pulled
     * back. */
    MAX_STAMPED_TICKS = 60,
};

typedef struct Prediction {
    Clock clock;
    int64_t confirmed_tick; /* -1 before the first snapshot */
    int64_t agreed_tick;    /* the newest snapshot that held this player's input for its tick */
    bool corrected;         /* the server has rolled back, and the next snapshot is the result */
    bool outdated;          /* the timeline does not follow from `confirmed` and the inputs */
    bool stepping;          /* the server is known to be stepping the game, and not holding it */
    bool all_in_present;
    /* How many ticks behind the prediction a snapshot arrives: the mean, and the mean deviation. */
    double lead, lead_spread;
    int64_t measured_tick;
    uint32_t batch_ticks; /* in each message, either way */
    AnyState confirmed;   /* the newest snapshot, with this player's late inputs applied */
    AnyState final;       /* the newest state that no late input can change */
    AnyState work;
} Prediction;

/* Starts the clock from a welcome. The join was sent at `sent_ms`, and reached the room in
 * `tick`. */
void prediction_start(Prediction *prediction, double tick, double sent_ms, double now_ms);
/* Messages now hold so many ticks each, so inputs and snapshots wait for up to one less. */
void prediction_allow_for_batches(Prediction *prediction, uint32_t ticks);
/* Takes a snapshot. Returns true if it starts a new game, or resumes one after a hold. */
bool prediction_confirm(Prediction *prediction, Timeline *timeline, const Scene *scene,
                        const InputLog *inputs, const void *state, int64_t tick);
/* Call it after prediction_confirm, with the newest final state. Events that have `needs_proof`
 * play only from these states. */
void prediction_prove(Prediction *prediction, Timeline *timeline, const void *state, int64_t tick);

/* The room's tick, with its fraction, that this player should see now. Needs a snapshot. */
double prediction_position(Prediction *prediction, double round_trip_ms, double now_ms);
/* Brings the timeline to `tick`, or as near as MAX_PREDICTED_TICKS allows. */
void prediction_run(Prediction *prediction, Timeline *timeline, const InputLog *inputs,
                    int64_t tick);
