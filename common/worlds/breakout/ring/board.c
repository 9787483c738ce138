#include "common/worlds/breakout/ring/board.h"

/* How far the outermost bricks move in a tick. */
#define SPIN_SPEED 0.04

/* Every row has a multiple of six bricks, so that a pattern can repeat around it. */
const RingBoard RING_BOARDS[RING_SIZES] = {
    {4, 34, 6, 3, {0, 6, 18, 30}},
    {8, 42, 7, 4, {0, 6, 18, 36, 54}},
    {12, 50, 8, 5, {0, 12, 24, 42, 60, 84}},
    {16, 58, 9, 6, {0, 12, 24, 42, 66, 90, 120}},
    {24, 72, 12, 8, {0, 12, 30, 48, 72, 102, 132, 168, 204}},
    {32, 88, 16, 10, {0, 18, 42, 66, 96, 126, 162, 198, 240, 288, 336}},
};

double ring_spin(const Ring *game)
{
    const RingBoard *board = ring_board(game);
    return ring_wrap(game->clock * SPIN_SPEED / ring_row_radius(board, board->rows));
}

uint32_t ring_row_of(const RingBoard *board, uint32_t brick)
{
    uint32_t row = 0;
    while (brick >= board->starts[row + 1])
        row++;
    return row;
}

double ring_brick_bearing(const Ring *game, uint32_t brick)
{
    const RingBoard *board = ring_board(game);
    uint32_t row = ring_row_of(board, brick);
    double share = (brick - board->starts[row] + 0.5) / ring_row_length(board, row);
    return ring_spin(game) + TRIG_TURN * share;
}

Vec2 ring_brick_centre(const Ring *game, uint32_t brick)
{
    const RingBoard *board = ring_board(game);
    return ring_point(ring_brick_bearing(game, brick),
                      ring_row_radius(board, ring_row_of(board, brick) + 0.5));
}

double ring_ticks_to_rim(const Ring *game, const RingBall *ball)
{
    Vec2 centre = ring_ball_centre(ball);
    Vec2 velocity = ring_ball_velocity(ball);
    double radius = ring_board(game)->radius - RING_BALL_RADIUS;
    double speed_squared = vec2_dot(velocity, velocity);
    double outwards = vec2_dot(centre, velocity);
    double room = radius * radius - vec2_dot(centre, centre);
    double root = scalar_sqrt(scalar_max(outwards * outwards + speed_squared * room, 0));
    return scalar_max((root - outwards) / speed_squared, 0);
}
