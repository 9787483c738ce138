/* How paddles and balls move. The traces pin the rest of the base rules. */
#include "tests/common/worlds/breakout_fixture.h"

#include "common/trig.h"
#include "common/worlds/breakout/classic/board.h"
#include "common/worlds/breakout/classic/bricks.h"
#include "common/worlds/breakout/classic/contact.h"
#include "tests/support/crowd.h"

#include <math.h>

#define RADIUS BREAKOUT_BALL_RADIUS

TEST(random_draws_are_those_of_the_rules)
{
    assert_int_equal(random_bits(0, 0, 0), 3553795876U);
    assert_int_equal(random_bits(7, 2, 5), 2694299412U);
    assert_int_equal(random_bits(4294967295U, 7, 1000), 805039333U);
}

TEST(our_sine_and_cosine_are_within_1e_14)
{
    for (int i = -20000; i <= 20000; i++) {
        assert_near(trig_direction(i / 1000.0).x, cos(i / 1000.0), 1e-14);
        assert_near(trig_direction(i / 1000.0).y, sin(i / 1000.0), 1e-14);
    }
}

TEST(a_paddle_heads_for_a_target_at_its_own_speed_and_stops_there)
{
    play(1);
    Input input = {0};
    input_aim(&input, 4);
    world_set_input(&game, 0, input);
    run(6);
    assert_near(game.paddles[0].x, 1.25 + 6.0 / 12, 1e-12);
    run(30);
    assert_near(breakout_paddle_centre(&game.paddles[0]), 4, 0);
}

TEST(a_paddle_swept_sideways_into_the_ball_bounces_it_once)
{
    for (int side = -1; side <= 1; side += 2) {
        play(1);
        put_ball(3 + side * 2.0, 5.55, -side * 0.2, 1);
        world_set_input(&game, 0, (Input){.move = (int8_t)side});
        int bounces = 0;
        for (int tick = 0; tick < 20; tick++) {
            uint32_t draws = game.balls[0].draws;
            run(1);
            bounces += game.balls[0].draws != draws && game.balls[0].met == BREAKOUT_PADDLE;
        }
        assert_int_equal(bounces, 1);
        assert_true(game.balls[0].centre.y < 5.3);
        assert_int_equal(game.lives, 5);
    }
}

TEST(a_ball_that_flies_level_comes_down_in_bounded_time)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        play(1);
        game.base.seed = seed;
        put_ball(3, 4, seed % 2 == 0 ? 1 : -1, seed % 3 * -1e-9);
        while (game.balls[0].met != BREAKOUT_PADDLE && game.balls[0].met != BREAKOUT_FLOOR) {
            assert_true(game.base.tick < 30 * TICKS_PER_SECOND);
            run(1);
        }
    }
}

TEST(the_nearest_of_overlapping_paddles_hits_the_ball_and_scores_with_it)
{
    play(3);
    game.paddles[0].x = 1;
    game.paddles[1].x = 2;
    game.paddles[2].x = 2.9;
    put_ball(2.1 + game.paddles[1].width / 2, game.height - 0.55, 0, 1);
    run(1);
    assert_int_equal(game.balls[0].hitter, 1);
    assert_int_equal(game.balls[0].owner, 0);
    strike_brick();
    assert_int_equal(game.base.players[0].score, 0);
    assert_int_equal(game.base.players[1].score, 10);
}

/* The rule as it is written: try every brick, row by row. */
static int first_brick_touched(const BreakoutBricks *bricks, Vec2 at)
{
    for (int i = 0; i < (int)bricks->count; i++) {
        int column = i % bricks->columns;
        double top = breakout_row_top(bricks, i / bricks->columns);
        if (bricks->hits[i] > 0 && at.x + RADIUS >= column && at.x - RADIUS <= column + 1 &&
            at.y + RADIUS >= top && at.y - RADIUS <= top + 1.0 / 3)
            return i;
    }
    return -1;
}

TEST(looking_only_near_the_ball_finds_the_same_brick_as_looking_everywhere)
{
    Random random = {.seed = 3};
    play(4);
    for (int round = 0; round < 100000; round++) {
        game.bricks.hits[random_below(&random, game.bricks.count)] = random_below(&random, 2);
        /* On a grid that makes edges meet exactly, or within a rounding error. */
        Vec2 at = {(3 + random_below(&random, 115)) / 10.0, 0};
        at.y = (7 + random_below(&random, 130)) / 30.0;
        BreakoutContact contact = breakout_first_contact(&game, at, vec2(0, -1));
        assert_int_equal(contact.surface == BREAKOUT_BRICK ? (int)contact.index : -1,
                         first_brick_touched(&game.bricks, at));
    }
}

static bool is_over_a_paddle(const Breakout *state, double x)
{
    for (uint32_t i = 0; i < state->paddle_count; i++) {
        const BreakoutPaddle *paddle = &state->paddles[i];
        if (x + RADIUS >= paddle->x && x - RADIUS <= paddle->x + paddle->width)
            return true;
    }
    return false;
}

/* Returns whether the ball was lost. */
static bool check_flight(const Breakout *after, const BreakoutBall *was, const BreakoutBall *ball)
{
    Vec2 at = ball->centre;
    double paddle_top = breakout_paddle_top(after);
    assert_true(at.x > RADIUS && at.x < after->width - RADIUS && at.y > RADIUS);
    if (ball->serves != was->serves) {
        /* It had been level with the paddles for a tick at least, so none was skipped over. */
        assert_true(was->centre.y + RADIUS >= paddle_top);
        return true;
    }
    if (at.y > was->centre.y && at.y + RADIUS >= paddle_top)
        assert_false(is_over_a_paddle(after, at.x));
    assert_int_equal(first_brick_touched(&after->bricks, at), -1);
    assert_true(fabs(ball->direction.y) > 0.2588);
    return false;
}

TEST(no_ball_goes_through_a_paddle_a_wall_or_a_brick_and_no_paddle_speeds)
{
    static Crowd crowd;
    const Breakout *after = (const Breakout *)&crowd.state;
    int losses = 0;
    for (uint32_t seats = 1; seats <= MAX_PLAYERS; seats *= 2) {
        crowd_start(&crowd, &BREAKOUT_WORLD, seats, seats);
        ((Breakout *)&crowd.state)->level = BREAKOUT_LEVELS;
        for (int tick = 0; tick < 20000; tick++) {
            crowd_act(&crowd);
            game = *after;
            world_step(&BREAKOUT_WORLD, &crowd.state, (Bytes){0});
            if (game.board != after->board)
                continue;
            for (uint32_t i = 0; i < game.ball_count; i++) {
                if (game.balls[i].status == BREAKOUT_BALL_FLYING)
                    losses += check_flight(after, &game.balls[i], &after->balls[i]);
            }
            for (uint32_t i = 0; i < game.paddle_count && game.paddle_count > 1; i++)
                assert_near(after->paddles[i].x, game.paddles[i].x,
                            breakout_tick_distance(&game) + 1e-12);
        }
    }
    assert_true(losses > 50);
}

TEST(the_last_bricks_of_a_shared_board_draw_the_balls_but_a_lone_player_gets_no_help)
{
    for (int players = 1; players <= 2; players++) {
        play(players);
        memory_clear(game.bricks.hits, game.bricks.count);
        game.bricks.hits[game.bricks.count - game.bricks.columns] = 1;
        game.bricks.hits[game.bricks.columns - 1] = 1;
        strike_brick();
        assert_int_equal(game.homing, players > 1);
    }
    put_ball(breakout_paddle_centre(&game.paddles[0]), game.height - 0.55, -1, 1);
    run(100);
    assert_int_equal(breakout_bricks_left(&game), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_draws_are_those_of_the_rules),
        cmocka_unit_test(our_sine_and_cosine_are_within_1e_14),
        cmocka_unit_test(a_paddle_heads_for_a_target_at_its_own_speed_and_stops_there),
        cmocka_unit_test(a_paddle_swept_sideways_into_the_ball_bounces_it_once),
        cmocka_unit_test(a_ball_that_flies_level_comes_down_in_bounded_time),
        cmocka_unit_test(the_nearest_of_overlapping_paddles_hits_the_ball_and_scores_with_it),
        cmocka_unit_test(looking_only_near_the_ball_finds_the_same_brick_as_looking_everywhere),
        cmocka_unit_test(no_ball_goes_through_a_paddle_a_wall_or_a_brick_and_no_paddle_speeds),
        cmocka_unit_test(
            the_last_bricks_of_a_shared_board_draw_the_balls_but_a_lone_player_gets_no_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
