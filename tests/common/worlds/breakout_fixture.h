/* One game of classic Breakout for a test to work on. */
#pragma once

#include "tests/support/test.h"

#include "common/worlds/breakout/classic/breakout.h"

static Breakout game;

static inline void seat(int players)
{
    world_start(&BREAKOUT_WORLD, &game, 1, (Bytes){0});
    for (int player = 0; player < players; player++)
        world_join(&BREAKOUT_WORLD, &game, player);
}

/* In play at once, as from a scenario, but with only the first player's ball. */
static inline void play(int players)
{
    seat(players);
    BREAKOUT_WORLD.adopt(&game);
    game.ball_count = 1;
}

static inline void run(uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++)
        world_step(&BREAKOUT_WORLD, &game, (Bytes){0});
}

static inline void put_ball(double x, double y, double dx, double dy)
{
    game.balls[0].status = BREAKOUT_BALL_FLYING;
    game.balls[0].centre = vec2(x, y);
    game.balls[0].direction = vec2_unit(vec2(dx, dy));
}

/* One step, in which the first ball reaches the floor. */
static inline void drop_ball(void)
{
    put_ball(0.5, game.height - 0.21, 0, 1);
    run(1);
}

/* One step, in which the first ball hits the bottom left brick. */
static inline void strike_brick(void)
{
    put_ball(0.5, breakout_row_top(&game.bricks, game.bricks.rows) + 0.21, 0, -1);
    run(1);
}
