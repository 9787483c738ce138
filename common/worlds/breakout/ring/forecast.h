/* Where balls are going, if no brick is in their way. Bots and the scene both look ahead. */
#pragma once

#include "common/worlds/breakout/ring/state.h"

typedef struct RingArrival {
    const RingBall *ball;
    double ticks;
    double place; /* in the stretch, as a paddle's */
} RingArrival;

/* Lists the balls that are flying outwards and will reach a guard's stretch within so many ticks,
 * the soonest first. Returns how many, which is at most `capacity`. */
uint32_t ring_forecast(const Ring *game, const RingGuard *guard, double within_ticks,
                       RingArrival *arrivals, uint32_t capacity);
