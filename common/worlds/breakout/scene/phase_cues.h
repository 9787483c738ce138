/* The words and sounds with which both modes of Breakout tell the course of a game. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/phases.h"

/* Where a state stands. */
typedef struct PhaseView {
    BreakoutPhase phase;
    uint32_t age; /* of the phase, in ticks */
    uint32_t level, levels;
    uint32_t board;
    int32_t lives;
} PhaseView;

/* Only the countdown is told from `shown`, so that play begins as it runs out. `has_parked_ball`
 * is about the viewer. */
void phase_status(const View *view, PhaseView confirmed, PhaseView shown, bool has_parked_ball,
                  Status *status);

/* The countdown's beeps, and a result's fireworks over `area`. */
void phase_events(PhaseView before, PhaseView after, Box area, EventList *events);

/* The share of the full volume: the more players, the softer what each of the others does. */
double phase_loudness(const void *state, bool mine);
