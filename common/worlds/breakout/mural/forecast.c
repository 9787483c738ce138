#include "common/worlds/breakout/mural/forecast.h"

#include "common/worlds/breakout/mural/wall.h"

/* Where a ball that would be at `x` without them is, between the cell's sides. */
static double fold(double x, Box cell)
{
    double left = cell.x + MURAL_BALL_RADIUS, span = cell.width - 2 * MURAL_BALL_RADIUS;
    double along = (x - left) / (2 * span);
    return left + span * (1 - scalar_abs(2 * (along - scalar_floor(along)) - 1));
}

uint32_t mural_forecast(const Mural *game, uint32_t cell, MuralArrival *arrivals, uint32_t most)
{
    Box box = mural_cell_box(game, cell);
    Fixed left = (Fixed)box.x * FIXED_ONE, top = (Fixed)box.y * FIXED_ONE;
    Fixed line = top + (Fixed)((MURAL_PADDLE_TOP - MURAL_BALL_RADIUS) * FIXED_ONE);
    uint32_t count = 0;
    for (const MuralBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        if (ball->dy <= 0 || ball->y < top || ball->y >= line || ball->x < left ||
            ball->x >= left + MURAL_CELL_WIDTH * FIXED_ONE)
            continue;
        double ticks = (double)(line - ball->y) / ball->dy;
        uint32_t place = count;
        for (; place > 0 && arrivals[place - 1].ticks > ticks; place--) {
            if (place < most)
                arrivals[place] = arrivals[place - 1];
        }
        if (place < most)
            arrivals[place] =
                (MuralArrival){ball, ticks, fold((ball->x + ball->dx * ticks) / FIXED_ONE, box)};
        count += count < most;
    }
    return count;
}
