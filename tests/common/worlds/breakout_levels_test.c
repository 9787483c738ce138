/* Levels, lives, and players who come and go. */
#include "tests/common/worlds/breakout_fixture.h"

static void clear_board(void)
{
    memory_clear(game.bricks.hits, game.bricks.count);
    game.bricks.hits[game.bricks.count - game.bricks.columns] = 1;
    strike_brick();
}

TEST(each_cleared_level_leads_to_the_next_and_the_last_to_a_win_and_a_new_game)
{
    static const struct {
        int lives, rows, columns;
        double paddle_width, speed;
    } LEVELS[] = {{5, 3, 6, 3.5, 1}, {4, 4, 7, 3, 1.4}, {3, 5, 8, 2.5, 1.8}, {3, 6, 9, 2, 2.2}};
    seat(1);
    run(1);
    for (int i = 0; i < BREAKOUT_LEVELS; i++) {
        double side = LEVELS[i].columns;
        assert_int_equal(game.level, i + 1);
        assert_int_equal(game.phase, BREAKOUT_COUNTDOWN);
        assert_int_equal(game.lives, LEVELS[i].lives);
        assert_int_equal(game.bricks.count, LEVELS[i].rows * LEVELS[i].columns);
        assert_true(game.width == side && game.height == side && game.speed == LEVELS[i].speed);
        assert_near(game.bricks.top, (2 * side - LEVELS[i].rows) / 6, 0);
        assert_near(game.paddles[0].x, (side - LEVELS[i].paddle_width) / 2, 0);
        assert_near(game.balls[0].centre.y, side - 1.0 / 3 - 0.4, 1e-12);
        for (uint32_t brick = 0; brick < game.bricks.count; brick++)
            assert_in_range(game.bricks.hits[brick], 1, 3);

        run(BREAKOUT_COUNTDOWN_TICKS);
        assert_int_equal(game.balls[0].status, BREAKOUT_BALL_FLYING);
        assert_false(BREAKOUT_WORLD.outcome(&game).over);
        clear_board();
        world_set_input(&game, 0, (Input){.move_y = i % 2 == 0 ? 1 : -1});
        run(BREAKOUT_RESULT_TICKS);
    }
    run(1000);
    assert_true(BREAKOUT_WORLD.outcome(&game).won);
    assert_int_equal(game.base.players[0].score, 40);

    world_set_input(&game, 0, (Input){.launch = true});
    run(1);
    assert_int_equal(game.level, 1);
    assert_int_equal(game.base.players[0].score, 0);
}

TEST(with_no_lives_left_the_level_restarts_without_that_attempts_points)
{
    play(1);
    clear_board();
    run(BREAKOUT_RESULT_TICKS + BREAKOUT_COUNTDOWN_TICKS);
    strike_brick();
    for (int life = 0; life < 4; life++)
        drop_ball();
    assert_int_equal(game.phase, BREAKOUT_FAILED);
    assert_true(BREAKOUT_WORLD.outcome(&game).over && !BREAKOUT_WORLD.outcome(&game).won);
    assert_int_equal(game.base.players[0].score, 20);
    run(BREAKOUT_RESULT_TICKS);
    assert_int_equal(game.level, 2);
    assert_int_equal(game.lives, 4);
    assert_int_equal(game.base.players[0].score, 10);
}

TEST(a_lost_ball_comes_back_on_its_owners_paddle_which_is_centred_only_when_alone)
{
    for (int players = 1; players <= 2; players++) {
        play(players);
        game.paddles[0].x = 2;
        game.balls[0].hitter = (int8_t)(players - 1);
        int lives = game.lives;
        drop_ball();
        assert_int_equal(game.lives, lives - 1);
        assert_near(game.paddles[0].x, players == 1 ? 1.25 : 2, 0);
        assert_near(game.balls[0].centre.x, breakout_paddle_centre(&game.paddles[0]), 0);
        assert_int_equal(game.balls[0].hitter, 0);
    }
}

TEST(a_held_ball_leaves_on_launch_or_after_a_second_and_a_half)
{
    play(1);
    drop_ball();
    run(89);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_HELD);
    run(1);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_FLYING);

    drop_ball();
    world_set_input(&game, 0, (Input){.launch = true});
    run(1);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_FLYING);
}

TEST(the_ball_of_a_player_who_is_away_waits_and_costs_no_more_lives)
{
    play(1);
    game.speed = 0;
    run(16 * TICKS_PER_SECOND);
    game.speed = 1;
    drop_ball();
    run(60 * TICKS_PER_SECOND);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_PARKED);
    assert_int_equal(game.lives, 4);

    world_set_input(&game, 0, (Input){.move = 1});
    run(1 + BREAKOUT_SERVE_TICKS);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_FLYING);
}

TEST(the_ball_of_a_dropped_link_costs_nothing)
{
    play(2);
    int lives = game.lives;
    world_set_present(&game, 0, false);
    drop_ball();
    run(200);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_PARKED);
    assert_int_equal(game.lives, lives);
}

TEST(the_game_stands_still_while_nobody_is_present_and_then_counts_down)
{
    play(1);
    put_ball(3, 4, 1, 1);
    world_set_present(&game, 0, false);
    run(500);
    world_set_present(&game, 0, true);
    run(BREAKOUT_COUNTDOWN_TICKS);
    assert_near(game.balls[0].centre.y, 4, 0);
    run(1);
    assert_true(game.balls[0].centre.y > 4);
}

TEST(only_a_lone_player_can_pause)
{
    play(1);
    put_ball(3, 4, 1, 1);
    world_set_input(&game, 0, (Input){.pause = true, .move = 1});
    run(100);
    assert_near(game.balls[0].centre.y, 4, 0);
    assert_near(game.paddles[0].x, 1.25, 0);

    world_join(&BREAKOUT_WORLD, &game, 1);
    run(BREAKOUT_COUNTDOWN_TICKS + 5);
    assert_int_equal(game.phase, BREAKOUT_PLAYING);
}

TEST(every_board_lies_between_square_and_16_to_9_and_lives_grow_with_the_players)
{
    for (int level = 1; level <= BREAKOUT_LEVELS; level++) {
        seat(0);
        game.level = (uint8_t)level;
        for (int player = 0, lives = 0; player < MAX_PLAYERS; player++, lives = game.lives) {
            world_join(&BREAKOUT_WORLD, &game, player);
            assert_true(game.width >= game.height && 9 * game.width <= 16 * game.height);
            assert_true(game.lives > lives);
            assert_int_equal(game.ball_count, player + 1);
        }
    }
}

TEST(a_board_follows_the_players_until_a_brick_is_hit_and_nobody_is_stopped)
{
    seat(1);
    run(BREAKOUT_COUNTDOWN_TICKS + 10);
    world_join(&BREAKOUT_WORLD, &game, 5);
    assert_near(game.width, 8, 0);
    assert_int_equal(game.phase, BREAKOUT_PLAYING);
    assert_int_equal(game.balls[0].status, BREAKOUT_BALL_FLYING);
    world_leave(&BREAKOUT_WORLD, &game, 5);
    assert_near(game.width, 6, 0);
    assert_int_equal(game.lives, 5);

    strike_brick();
    for (int visit = 0; visit < 3; visit++) {
        world_join(&BREAKOUT_WORLD, &game, 5);
        assert_near(game.width, 6, 0);
        assert_int_equal(game.lives, 7);
        world_leave(&BREAKOUT_WORLD, &game, 5);
    }
}

static int balls_lost_by(Skill skill)
{
    int lost = 0;
    seat(4);
    for (int tick = 0; tick < 10 * 60 * TICKS_PER_SECOND; tick++) {
        int lives = game.lives;
        for (int player = 0; player < 4; player++)
            world_set_input(&game, player, BREAKOUT_WORLD.bot(&game, player, skill));
        run(1);
        lost += game.lives == lives - 1 && game.phase != BREAKOUT_COUNTDOWN;
    }
    return lost;
}

TEST(a_better_bot_loses_fewer_balls)
{
    int normal = balls_lost_by(SKILL_NORMAL);
    assert_true(balls_lost_by(SKILL_EASY) > normal);
    assert_true(balls_lost_by(SKILL_HARD) < normal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cleared_level_leads_to_the_next_and_the_last_to_a_win_and_a_new_game),
        cmocka_unit_test(with_no_lives_left_the_level_restarts_without_that_attempts_points),
        cmocka_unit_test(
            a_lost_ball_comes_back_on_its_owners_paddle_which_is_centred_only_when_alone),
        cmocka_unit_test(a_held_ball_leaves_on_launch_or_after_a_second_and_a_half),
        cmocka_unit_test(the_ball_of_a_player_who_is_away_waits_and_costs_no_more_lives),
        cmocka_unit_test(the_ball_of_a_dropped_link_costs_nothing),
        cmocka_unit_test(the_game_stands_still_while_nobody_is_present_and_then_counts_down),
        cmocka_unit_test(only_a_lone_player_can_pause),
        cmocka_unit_test(
            every_board_lies_between_square_and_16_to_9_and_lives_grow_with_the_players),
        cmocka_unit_test(a_board_follows_the_players_until_a_brick_is_hit_and_nobody_is_stopped),
        cmocka_unit_test(a_better_bot_loses_fewer_balls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
