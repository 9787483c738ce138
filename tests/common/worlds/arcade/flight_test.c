/* Paddles, aiming, and the flight of a ball among bricks. */
#include "common/random.h"
#include "common/trig.h"
#include "common/worlds/breakout/arcade/ball.h"
#include "common/worlds/breakout/arcade/bricks.h"
#include "tests/common/worlds/arcade/stage.h"

static Vec2 returned_direction(double offset, Vec2 incoming)
{
    Arcade *game = stage_open(1);
    Vec2 move = vec2_scale(vec2_unit(incoming), 0.125);
    Vec2 from = {7 + offset - move.x, arcade_paddle_top(game) - ARCADE_BALL_RADIUS - 0.01};
    const ArcadeBall *ball = stage_ball(game, from, incoming);
    stage_run(game, 1);
    return ball->direction;
}

TEST(where_the_ball_meets_the_paddle_sets_its_angle_and_nothing_else_does)
{
    double last = -1;
    for (int step = -5; step <= 5; step++) {
        Vec2 direction = returned_direction(0.25 * step, vec2(0, 1));
        assert_true(direction.x > last && direction.y < -0.4);
        assert_near(returned_direction(0.25 * step, vec2(1, 1)).x, direction.x, 1e-3);
        assert_near(returned_direction(-0.25 * step, vec2(0, 1)).x, -direction.x, 1e-12);
        last = direction.x;
    }
    assert_near(last, 0.9, 0.02);
}

TEST(a_pointer_crosses_the_level_in_a_third_of_a_second_without_overshoot)
{
    Arcade *game = stage_open(1);
    game->paddles[0].x = 0;
    Input input = {0};
    input_aim(&input, 12.5);
    world_set_input(game, 0, input);
    stage_run(game, TICKS_PER_SECOND / 3);
    assert_near(arcade_paddle_centre(&game->paddles[0]), 12.5, 0);
}

TEST(a_paddle_swept_sideways_into_the_ball_hits_it_once)
{
    for (int fast = 0; fast <= 1; fast++) {
        Arcade *game = stage_open(1);
        Vec2 beside = {7 + ARCADE_PADDLE_WIDTH / 2 + 0.2, arcade_paddle_top(game) + 0.1};
        const ArcadeBall *ball = stage_ball(game, beside, vec2(-0.2, 1));
        world_set_input(game, 0,
                        (Input){.move = (int8_t)!fast, .aiming = true, .target = 14 * FIXED_ONE});
        stage_run(game, 1);
        Vec2 direction = ball->direction;
        assert_true(direction.y < 0);
        stage_run(game, 15);
        assert_true(ball->direction.x == direction.x && ball->direction.y == direction.y);
    }
}

TEST(a_ball_that_meets_the_seam_of_two_bricks_bounces_as_off_one_face)
{
    for (int step = -24; step <= 24; step++) {
        Arcade *game = stage_open(1);
        stage_bricks(game, 3, 5, "cccccc");
        const ArcadeBall *ball = stage_ball(game, vec2(5.8 + step / 64.0, 3.3), vec2(3, -4));
        stage_run(game, 4);
        assert_near(ball->direction.x, 0.6, 0);
        assert_near(ball->direction.y, 0.8, 0);
        assert_int_equal(stage_hits(game, 5, 5) + stage_hits(game, 6, 5), 5);
    }
}

TEST(at_any_speed_a_ball_stays_within_a_ring_of_bricks_that_touch_only_at_corners)
{
    static const char *const RING[] = {"...E...", "..E.E..", ".E...E.", "E.....E",
                                       ".E...E.", "..E.E..", "...E..."};
    static const double SPEEDS[] = {0.5, 1.5, 2.9, 3, 7, 30, 100};
    Random random = {.seed = 5};
    for (int round = 0; round < 140; round++) {
        Arcade *game = stage_open(1);
        for (int row = 0; row < (int)COUNT_OF(RING); row++)
            stage_bricks(game, 3, 4 + row, RING[row]);
        game->speed = SPEEDS[round % COUNT_OF(SPEEDS)];
        /* The first ones fly exactly at corners. */
        Vec2 direction = round < 14 ? vec2(round < 7 ? 1 : 2, 1)
                                    : trig_direction(TRIG_TURN * random_next(&random));
        const ArcadeBall *ball = stage_ball(game, vec2(6.5, 3.75), direction);
        stage_run(game, 200);
        int away =
            __builtin_abs((int)ball->centre.x - 6) + __builtin_abs((int)(ball->centre.y * 2) - 7);
        assert_in_range(away, 0, 2);
        assert_near(scalar_abs(ball->direction.x), scalar_abs(vec2_unit(direction).x), 0);
    }
}

TEST(at_any_speed_a_ball_does_not_pass_the_paddle)
{
    for (int speed = 1; speed <= 100; speed++) {
        Arcade *game = stage_open(1);
        game->speed = speed;
        const ArcadeBall *ball = stage_ball(game, vec2(7, 9), vec2(0, 1));
        stage_run(game, 2 * TICKS_PER_SECOND);
        assert_int_equal(ball->status, ARCADE_BALL_FLYING);
        assert_int_equal(game->lives, 5);
    }
}

static void assert_comes_back(Arcade *game, const ArcadeBall *ball)
{
    stage_run(game, ARCADE_IDLE_BALL_TICKS - 1);
    assert_int_equal(ball->status, ARCADE_BALL_FLYING);
    stage_run(game, 1);
    assert_int_equal(ball->status, ARCADE_BALL_HELD);
    assert_int_equal(game->lives, 5);
}

TEST(a_ball_that_flies_almost_level_comes_back_after_ten_seconds)
{
    Arcade *game = stage_open(1);
    assert_comes_back(game, stage_ball(game, vec2(7, 5), vec2(1, 0.001)));
}

TEST(a_ball_that_loops_among_unbreakable_bricks_comes_back_after_ten_seconds)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 7, 2, "E");
    stage_bricks(game, 7, 8, "#");
    assert_comes_back(game, stage_ball(game, vec2(7.5, 3), vec2(0, 1)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(where_the_ball_meets_the_paddle_sets_its_angle_and_nothing_else_does),
        cmocka_unit_test(a_pointer_crosses_the_level_in_a_third_of_a_second_without_overshoot),
        cmocka_unit_test(a_paddle_swept_sideways_into_the_ball_hits_it_once),
        cmocka_unit_test(a_ball_that_meets_the_seam_of_two_bricks_bounces_as_off_one_face),
        cmocka_unit_test(
            at_any_speed_a_ball_stays_within_a_ring_of_bricks_that_touch_only_at_corners),
        cmocka_unit_test(at_any_speed_a_ball_does_not_pass_the_paddle),
        cmocka_unit_test(a_ball_that_flies_almost_level_comes_back_after_ten_seconds),
        cmocka_unit_test(a_ball_that_loops_among_unbreakable_bricks_comes_back_after_ten_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
