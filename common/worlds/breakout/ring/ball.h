/* What balls do: they are served, break bricks, are saved, and score. */
#pragma once

#include "common/worlds/breakout/ring/state.h"

/* Serves one ball, if there are too few or someone has waited long. */
void ring_serve(Ring *game);
void ring_step_balls(Ring *game);

/* The value of `points` now: double in the frenzy. */
static inline uint32_t ring_worth(const Ring *game, uint32_t points)
{
    return ring_in_frenzy(game) ? 2 * points : points;
}

/* What a guard's last save was worth, if it was a smash. */
static inline uint32_t ring_smash_worth(const Ring *game, const RingGuard *guard)
{
    return ring_worth(game, guard->smashes * RING_SMASH_POINTS);
}
