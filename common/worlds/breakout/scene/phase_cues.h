/* The status text and sounds for a game's phases, which both modes of Breakout share. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/phases.h"

/* The phase that a state is in. */
typedef struct PhaseView {
    BreakoutPhase phase;
    uint32_t age; /* of the phase, in ticks */
    uint32_t level, levels;
    uint32_t board;
    int32_t lives;
} PhaseView;

/* Only the countdown is read from `shown`, so that it ends just as the drawn game begins.
 * `has_parked_ball` is about the viewer. */
void phase_status(const View *view, PhaseView confirmed, PhaseView shown, bool has_parked_ball,
                  Status *status);

/* The countdown's beeps, and a result's fireworks over `area`. */
void phase_events(PhaseView before, PhaseView after, Box area, EventList *events);

/* A factor for the volume. The more players there are, the quieter each other player's events. */
double phase_loudness(const void *state, bool mine);
