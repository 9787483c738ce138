/* Where the balls that are coming down in a cell will reach its paddle, for ghosts and bots. */
#pragma once

#include "common/random.h"
#include "common/worlds/breakout/mural/state.h"

typedef struct MuralArrival {
    const MuralBall *ball;
    double ticks;
    double x;
} MuralArrival;

/* Lists up to `most`, soonest first, and returns how many. It takes the cell's sides for walls, and
 * sees no bricks. */
uint32_t mural_forecast(const Mural *game, uint32_t cell, MuralArrival *arrivals, uint32_t most);

/* Chance for whoever plays that ball. It stays the same while the ball comes down, so that their
 * paddle does not shake. */
static inline Random mural_lot(const Mural *game, uint32_t cell, const MuralBall *ball)
{
    return (Random){~game->base.seed, ball->id << 8 | ball->crossed, 2U * game->cells[cell].saves};
}
