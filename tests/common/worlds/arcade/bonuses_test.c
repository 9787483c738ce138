/* Each bonus: what it does, to whom, and how that ends. Darkness is in scene_test.c. */
#include "common/worlds/breakout/arcade/bricks.h"
#include "tests/common/worlds/arcade/stage.h"

enum {
    SECOND = TICKS_PER_SECOND,
};

/* Each of these tries something in a tick or two, and says whether an effect showed. */
typedef bool (*Probe)(Arcade *game);

/* The effect does not show before the catch; it shows after it, and until just before its time is
 * up; then it is gone. Another player's catch does nothing to player 0. */
static void assert_lasts(char symbol, int seconds, Probe shows)
{
    const int margin = SECOND / 2;
    Arcade *game = stage_open(2);
    stage_catch(game, 1, symbol);
    assert_false(shows(game));

    game = stage_open(2);
    stage_catch(game, 0, symbol);
    uint32_t end = game->clock + (uint32_t)(seconds * SECOND);
    assert_int_equal(game->paddles[0].effects[bonus_of_symbol((uint8_t)symbol)], end);
    assert_true(shows(game));
    stage_run(game, (int)(end - game->clock) - margin);
    assert_true(shows(game));
    stage_run(game, (int)(end - game->clock));
    assert_false(shows(game));
}

static ArcadeBall *land_a_ball(Arcade *game)
{
    Vec2 above = {arcade_paddle_centre(&game->paddles[0]) + 0.5, arcade_paddle_top(game) - 0.2};
    game->ball_count = 0;
    ArcadeBall *ball = stage_ball(game, above, vec2(0, 1));
    stage_run(game, 1);
    return ball;
}

static double ball_speed(Arcade *game)
{
    game->speed = 1.5;
    game->ball_count = 0;
    const ArcadeBall *ball = stage_ball(game, vec2(9, 9), vec2(0, -1));
    stage_run(game, 1);
    game->ball_count = 0;
    return (9 - ball->centre.y) * SECOND / (5 * game->speed);
}

TEST(points_go_to_the_catcher)
{
    static const uint32_t POINTS[] = {200, 500, 1000, 2000, 5000, 10000};
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        Arcade *game = stage_open(2);
        stage_catch(game, 1, (char)('0' + i));
        stage_run(game, SECOND);
        assert_int_equal(game->base.players[0].score, 0);
        assert_int_equal(game->base.players[1].score, POINTS[i]);
        assert_int_equal(game->drop_count, 0);
    }
}

TEST(of_two_paddles_under_a_bonus_the_nearer_catches_it)
{
    Arcade *game = stage_open(2);
    game->paddles[1].x = game->paddles[0].x + 0.5;
    stage_catch(game, 1, '+');
    assert_near(game->paddles[0].width, ARCADE_PADDLE_WIDTH, 0);
}

static bool a_plain_brick_drops_points(Arcade *game)
{
    game->drop_count = 0;
    stage_bricks(game, 7, 5, "d");
    stage_hit(game, 7, 5);
    return game->drop_count == 1 && BONUS_TYPES[game->drops[0].bonus].points > 0;
}

TEST(gold_makes_every_brick_drop_points_for_20_seconds)
{
    assert_lasts('g', 20, a_plain_brick_drops_points);
}

TEST(longer_and_shorter_change_the_width_within_limits_until_the_level_ends)
{
    Arcade *game = stage_open(1);
    const ArcadePaddle *paddle = &game->paddles[0];
    stage_catch(game, 0, '-');
    assert_near(paddle->width, 1.75, 0);
    for (int i = 0; i < 5; i++)
        stage_catch(game, 0, '-');
    assert_near(paddle->width, 1.25, 0);
    stage_catch(game, 0, '+');
    assert_near(paddle->width, 1.75, 0);
    assert_near(arcade_paddle_centre(paddle), 7, 0);

    game->paddles[0].x = game->width - paddle->width;
    for (int i = 0; i < 10; i++)
        stage_catch(game, 0, '+');
    stage_run(game, 90 * SECOND);
    assert_near(paddle->width, 4.75, 0);
    stage_hit(game, 0, 0);
    assert_near(paddle->width, ARCADE_PADDLE_WIDTH, 0);
}

static bool a_ball_sticks(Arcade *game)
{
    bool stuck = land_a_ball(game)->status == ARCADE_BALL_STUCK;
    game->ball_count = 0;
    return stuck;
}

TEST(sticky_holds_balls_for_20_seconds)
{
    assert_lasts('s', 20, a_ball_sticks);
}

TEST(a_stuck_ball_rides_along_and_leaves_on_a_new_press_or_by_itself)
{
    Arcade *game = stage_open(1);
    stage_catch(game, 0, 's');
    world_set_input(game, 0, (Input){.launch = true});
    const ArcadeBall *ball = land_a_ball(game);
    world_set_input(game, 0, (Input){.launch = true, .move = -1});
    stage_run(game, 10);
    assert_near(ball->centre.x, arcade_paddle_centre(&game->paddles[0]) + 0.5, 0);
    world_set_input(game, 0, (Input){0});
    stage_run(game, 1);
    assert_int_equal(ball->status, ARCADE_BALL_STUCK);
    world_set_input(game, 0, (Input){.launch = true});
    stage_run(game, 1);
    assert_int_equal(ball->status, ARCADE_BALL_FLYING);
    assert_true(ball->direction.x > 0 && ball->direction.y < 0);

    ball = land_a_ball(game);
    stage_run(game, BREAKOUT_SERVE_TICKS);
    assert_int_equal(ball->status, ARCADE_BALL_FLYING);
}

static bool fires(Arcade *game)
{
    game->shot_count = 0;
    stage_run(game, SECOND / 5);
    return game->shot_count > 0 && game->shots[0].id / ARCADE_SHOT_IDS == 0;
}

TEST(the_gun_fires_for_5_seconds)
{
    assert_lasts('p', 5, fires);
}

TEST(each_shot_takes_one_hit_off_the_first_brick_above_and_stops_at_an_obstacle)
{
    Arcade *game = stage_open(1);
    for (int row = 1; row <= 5; row++)
        stage_bricks(game, 7, row, row == 2 ? "#" : "c");
    stage_catch(game, 0, 'p');
    stage_run(game, 5 * SECOND / 6);
    assert_int_equal(stage_hits(game, 7, 5), 1);
    stage_run(game, 6 * SECOND);
    assert_int_equal(arcade_bricks_left(game), 2);
    assert_int_equal(game->base.players[0].score, 3 * 150);
    assert_int_equal(game->shot_count, 0);
}

static bool cannot_move(Arcade *game)
{
    double before = game->paddles[0].x;
    world_set_input(game, 0, (Input){.move = 1});
    stage_run(game, 1);
    world_set_input(game, 0, (Input){0});
    return game->paddles[0].x == before;
}

TEST(frozen_stops_the_paddle_for_1_second)
{
    assert_lasts('f', 1, cannot_move);
}

static bool a_still_paddle_misses(Arcade *game)
{
    if (game->clock < SECOND)
        stage_run(game, SECOND);
    bool missed = land_a_ball(game)->direction.y > 0;
    game->ball_count = 0;
    return missed;
}

TEST(a_ghost_vanishes_while_still_for_20_seconds)
{
    assert_lasts('~', 20, a_still_paddle_misses);
}

TEST(a_ghost_that_moves_is_solid)
{
    Arcade *game = stage_open(1);
    stage_catch(game, 0, '~');
    stage_run(game, SECOND);
    assert_false(cannot_move(game));
    assert_false(a_still_paddle_misses(game));
}

TEST(an_extra_ball_flies_at_once_and_only_the_last_one_lost_costs_a_life)
{
    Arcade *game = stage_open(1);
    stage_ball(game, vec2(1, 12), vec2(0, 1));
    stage_catch(game, 0, 'b');
    assert_int_equal(game->ball_count, 2);
    assert_int_equal(game->balls[1].status, ARCADE_BALL_FLYING);
    stage_run(game, SECOND / 2);
    assert_int_equal(game->ball_count, 1);
    assert_int_equal(game->lives, 5);

    game->balls[0].centre = vec2(1, 12);
    game->balls[0].direction = vec2(0, 1);
    stage_run(game, SECOND / 2);
    assert_int_equal(game->lives, 4);
    assert_int_equal(game->balls[0].status, ARCADE_BALL_HELD);
}

TEST(extra_balls_leave_room_for_everyone_who_may_yet_join)
{
    Arcade *game = stage_open(1);
    for (int i = 0; i < ARCADE_MAX_BALLS; i++)
        stage_catch(game, 0, 'b');
    for (int player = 1; player < MAX_PLAYERS; player++) {
        world_join(&ARCADE_WORLD, game, player);
        assert_int_equal(game->balls[game->ball_count - 1].owner, player);
    }
    assert_int_equal(game->ball_count, ARCADE_MAX_BALLS);
}

static bool goes_through_a_brick(Arcade *game)
{
    stage_bricks(game, 7, 5, "c");
    return stage_hit(game, 7, 5).y < 0 && stage_hits(game, 7, 5) == 0;
}

TEST(an_energy_ball_goes_through_bricks_for_5_seconds)
{
    assert_lasts('m', 5, goes_through_a_brick);
}

static bool breaks_the_neighbours_too(Arcade *game)
{
    stage_bricks(game, 6, 5, "cdc");
    stage_hit(game, 7, 5);
    stage_run(game, ARCADE_BLAST_TICKS);
    return stage_hits(game, 6, 5) == 0 && stage_hits(game, 8, 5) == 0;
}

TEST(an_explosive_ball_blows_up_what_it_hits_for_10_seconds)
{
    assert_lasts('*', 10, breaks_the_neighbours_too);
}

static bool some_hits_do_nothing(Arcade *game)
{
    int failures = 0;
    for (int i = 0; i < 20; i++) {
        stage_bricks(game, 7, 5, "d");
        stage_hit(game, 7, 5);
        failures += stage_hits(game, 7, 5);
    }
    assert_true(failures < 17);
    return failures > 0;
}

TEST(a_weak_ball_often_fails_to_harm_for_10_seconds)
{
    assert_lasts('W', 10, some_hits_do_nothing);
}

static bool bounces_askew(Arcade *game)
{
    stage_bricks(game, 7, 5, "d");
    return stage_hit(game, 7, 5).x != 0;
}

TEST(a_chaotic_ball_leaves_bricks_at_random_for_10_seconds)
{
    assert_lasts('c', 10, bounces_askew);
}

static bool is_fast(Arcade *game)
{
    return ball_speed(game) > 1.3;
}

static bool is_slow(Arcade *game)
{
    return ball_speed(game) < 0.75;
}

TEST(fast_and_slow_last_20_seconds_and_each_ends_the_other)
{
    assert_lasts('>', 20, is_fast);
    assert_lasts('<', 20, is_slow);
    Arcade *game = stage_open(1);
    stage_catch(game, 0, '>');
    stage_catch(game, 0, '<');
    assert_true(is_slow(game));
}

TEST(a_ball_sheds_its_effects_on_another_players_paddle)
{
    Arcade *game = stage_open(2);
    stage_catch(game, 0, '>');
    Vec2 above = {arcade_paddle_centre(&game->paddles[1]), arcade_paddle_top(game) - 0.2};
    const ArcadeBall *ball = stage_ball(game, above, vec2(0, 1));
    stage_run(game, 1);
    double y = ball->centre.y;
    stage_run(game, 1);
    assert_near(y - ball->centre.y, 5 * game->speed / SECOND, 1e-3);
}

TEST(a_life_joins_the_pool_up_to_its_limit)
{
    Arcade *game = stage_open(2);
    stage_catch(game, 1, 'l');
    assert_int_equal(game->lives, 7 + 1);
    game->lives = UINT8_MAX;
    stage_catch(game, 1, 'l');
    assert_int_equal(game->lives, UINT8_MAX);
}

static bool a_missed_ball_comes_back(Arcade *game)
{
    const ArcadeBall *ball = stage_ball(game, vec2(7, game->height - 0.3), vec2(0, 1));
    stage_run(game, 2);
    game->ball_count = 0;
    return ball->direction.y < 0;
}

TEST(a_floor_saves_everyones_balls_for_10_seconds)
{
    Arcade *game = stage_open(2);
    assert_false(a_missed_ball_comes_back(game));
    stage_catch(game, 1, 'w');
    stage_run(game, 10 * SECOND - 3);
    assert_true(a_missed_ball_comes_back(game));
    assert_false(a_missed_ball_comes_back(game));
}

/* From midway between the two paddles, of which player 0's is the left one. */
static bool is_drawn_in(Arcade *game, char symbol)
{
    stage_drop(game, symbol, vec2(7, 2));
    stage_run(game, 1);
    game->drop_count = 0;
    return arcade_drop_centre(&game->drops[0]).x < 7;
}

static bool attracts_only_bonuses(Arcade *game)
{
    assert_false(is_drawn_in(game, 'f'));
    return is_drawn_in(game, 'l');
}

static bool attracts_only_penalties(Arcade *game)
{
    assert_false(is_drawn_in(game, 'l'));
    return is_drawn_in(game, 'f');
}

TEST(each_magnet_attracts_its_kind_for_20_seconds)
{
    assert_lasts('}', 20, attracts_only_bonuses);
    assert_lasts('{', 20, attracts_only_penalties);
}

TEST(the_joker_collects_the_good_bonuses_on_screen_once)
{
    Arcade *game = stage_open(2);
    for (const char *symbol = "3fjl?+"; *symbol != '\0'; symbol++)
        stage_drop(game, *symbol, vec2(7, 2));
    stage_catch(game, 1, 'j');
    assert_int_equal(game->base.players[1].score, 2000);
    assert_int_equal(game->lives, 7 + 1);
    assert_near(game->paddles[1].width, 2.75, 0);
    assert_int_equal(game->drop_count, 2);
    assert_int_equal(game->drops[0].bonus, BONUS_FROZEN);
    assert_int_equal(game->drops[1].bonus, BONUS_RANDOM);

    stage_drop(game, 'l', vec2(7, 2));
    stage_run(game, 1);
    assert_int_equal(game->drop_count, 3);
}

TEST(random_turns_into_any_other_bonus)
{
    bool seen[BONUS_COUNT] = {0};
    for (uint32_t seed = 0; seed < 300; seed++) {
        Arcade *game = stage_open(1);
        game->base.seed = seed;
        stage_catch(game, 0, '?');
        Bonus bonus = game->paddles[0].caught;
        seen[bonus] = true;
        assert_int_equal(game->base.players[0].score, BONUS_TYPES[bonus].points);
        assert_true(BONUS_TYPES[bonus].seconds == 0 || arcade_has(&game->paddles[0], bonus));
    }
    for (int bonus = 0; bonus < BONUS_COUNT; bonus++)
        assert_int_equal(seen[bonus], bonus != BONUS_NONE && bonus != BONUS_RANDOM);
}

TEST(reset_ends_all_of_the_catchers_effects_and_no_one_elses)
{
    Arcade *game = stage_open(2);
    for (const char *symbol = "s>+d"; *symbol != '\0'; symbol++) {
        stage_catch(game, 0, *symbol);
        stage_catch(game, 1, *symbol);
    }
    stage_catch(game, 0, '!');
    for (int effect = 0; effect < TIMED_BONUS_END; effect++)
        assert_false(arcade_has(&game->paddles[0], effect));
    assert_near(game->paddles[0].width, ARCADE_PADDLE_WIDTH, 0);
    assert_true(arcade_has(&game->paddles[1], BONUS_STICKY));
}

TEST(more_time_adds_7_seconds_to_what_is_running_up_to_a_minute)
{
    Arcade *game = stage_open(1);
    const ArcadePaddle *paddle = &game->paddles[0];
    stage_catch(game, 0, 'm');
    stage_catch(game, 0, '>');
    stage_catch(game, 0, '&');
    assert_int_equal(paddle->effects[BONUS_ENERGY], 1 + (5 + 7) * SECOND);
    assert_int_equal(paddle->effects[BONUS_FAST], 2 + (20 + 7) * SECOND);
    assert_false(arcade_has(paddle, BONUS_STICKY));
    for (int i = 0; i < 20; i++)
        stage_catch(game, 0, '&');
    stage_run(game, 60 * SECOND - 1);
    assert_true(arcade_has(paddle, BONUS_ENERGY));
    stage_run(game, 1);
    assert_false(arcade_has(paddle, BONUS_ENERGY));
}

TEST(a_pause_stops_the_time_of_effects)
{
    Arcade *game = stage_open(1);
    stage_catch(game, 0, 'm');
    world_set_input(game, 0, (Input){.pause = true});
    stage_run(game, 10 * SECOND);
    assert_int_equal(game->phase, BREAKOUT_PAUSED);
    world_set_input(game, 0, (Input){0});
    assert_true(goes_through_a_brick(game));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_go_to_the_catcher),
        cmocka_unit_test(of_two_paddles_under_a_bonus_the_nearer_catches_it),
        cmocka_unit_test(gold_makes_every_brick_drop_points_for_20_seconds),
        cmocka_unit_test(longer_and_shorter_change_the_width_within_limits_until_the_level_ends),
        cmocka_unit_test(sticky_holds_balls_for_20_seconds),
        cmocka_unit_test(a_stuck_ball_rides_along_and_leaves_on_a_new_press_or_by_itself),
        cmocka_unit_test(the_gun_fires_for_5_seconds),
        cmocka_unit_test(
            each_shot_takes_one_hit_off_the_first_brick_above_and_stops_at_an_obstacle),
        cmocka_unit_test(frozen_stops_the_paddle_for_1_second),
        cmocka_unit_test(a_ghost_vanishes_while_still_for_20_seconds),
        cmocka_unit_test(a_ghost_that_moves_is_solid),
        cmocka_unit_test(an_extra_ball_flies_at_once_and_only_the_last_one_lost_costs_a_life),
        cmocka_unit_test(extra_balls_leave_room_for_everyone_who_may_yet_join),
        cmocka_unit_test(an_energy_ball_goes_through_bricks_for_5_seconds),
        cmocka_unit_test(an_explosive_ball_blows_up_what_it_hits_for_10_seconds),
        cmocka_unit_test(a_weak_ball_often_fails_to_harm_for_10_seconds),
        cmocka_unit_test(a_chaotic_ball_leaves_bricks_at_random_for_10_seconds),
        cmocka_unit_test(fast_and_slow_last_20_seconds_and_each_ends_the_other),
        cmocka_unit_test(a_ball_sheds_its_effects_on_another_players_paddle),
        cmocka_unit_test(a_life_joins_the_pool_up_to_its_limit),
        cmocka_unit_test(a_floor_saves_everyones_balls_for_10_seconds),
        cmocka_unit_test(each_magnet_attracts_its_kind_for_20_seconds),
        cmocka_unit_test(the_joker_collects_the_good_bonuses_on_screen_once),
        cmocka_unit_test(random_turns_into_any_other_bonus),
        cmocka_unit_test(reset_ends_all_of_the_catchers_effects_and_no_one_elses),
        cmocka_unit_test(more_time_adds_7_seconds_to_what_is_running_up_to_a_minute),
        cmocka_unit_test(a_pause_stops_the_time_of_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
