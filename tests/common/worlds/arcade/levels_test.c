/* A game from level to level, with players who come and go, and the ways out of a dead end. */
#include "common/random.h"
#include "common/state.h"
#include "common/worlds/breakout/arcade/bricks.h"
#include "common/worlds/breakout/arcade/dead_end.h"
#include "tests/common/worlds/arcade/stage.h"
#include "tests/common/worlds/arcade/trial.h"

#include <string.h>

enum {
    SECOND = TICKS_PER_SECOND,
};

/* Levels 1, 3 and 5 have nothing to break. */
static const char SET[] = LEVEL_SET_HEADER "One\nAnn\nEE\n\n"
                                           "Two\nAnn\ndc\n.l\n"
                                           "Three\nBo\n\n\n"
                                           "Four\nBo\n.e\n\n"
                                           "Five\nBo\n#@\n\n";

static Arcade *open_game(Bytes content, int players)
{
    static Arcade game;
    world_start(&ARCADE_WORLD, &game, 1, content);
    for (int player = 0; player < players; player++)
        world_join(&ARCADE_WORLD, &game, player);
    return &game;
}

static void run_until(Arcade *game, Bytes content, BreakoutPhase phase)
{
    for (int tick = 0; game->phase != phase; tick++) {
        assert_true(tick < 10 * SECOND);
        world_step(&ARCADE_WORLD, game, content);
    }
    assert_null(world_check(&ARCADE_WORLD, game));
}

static void break_everything(Arcade *game, Bytes content)
{
    run_until(game, content, BREAKOUT_PLAYING);
    for (uint32_t cell = 0; cell < game->bricks.count; cell++) {
        if (brick_is_breakable(game->bricks.kinds[cell]))
            arcade_strike(game, cell, 0, BLOW_BLAST);
    }
    world_step(&ARCADE_WORLD, game, content);
}

static void lose_a_ball(Arcade *game, uint32_t index)
{
    game->balls[index].status = ARCADE_BALL_FLYING;
    game->balls[index].centre = vec2(7, game->height + 0.1);
    game->balls[index].direction = vec2(0, 1);
    stage_run_freely(game, 1);
}

TEST(levels_with_nothing_to_break_are_skipped_and_the_last_is_a_win_with_play_again)
{
    Bytes set = bytes_of_string(SET);
    Arcade *game = open_game(set, 1);
    assert_int_equal(game->level, 2);
    assert_memory_equal(game->name, "Two", game->name_size);
    break_everything(game, set);
    assert_int_equal(game->phase, BREAKOUT_CLEARED);
    assert_false(ARCADE_WORLD.outcome(game).over);

    run_until(game, set, BREAKOUT_COUNTDOWN);
    assert_int_equal(game->level, 4);
    break_everything(game, set);
    for (int tick = 0; tick < 10 * SECOND; tick++)
        world_step(&ARCADE_WORLD, game, set);
    assert_true(ARCADE_WORLD.outcome(game).over && ARCADE_WORLD.outcome(game).won);
    assert_int_equal(game->base.players[0].score, 50 + 150 + 50);

    world_set_input(game, 0, (Input){.launch = true});
    run_until(game, set, BREAKOUT_COUNTDOWN);
    assert_int_equal(game->level, 2);
    assert_int_equal(game->base.players[0].score, 0);
}

TEST(without_content_a_step_waits_at_the_change_of_level)
{
    Bytes set = bytes_of_string(SET);
    Arcade *game = open_game(set, 1);
    break_everything(game, set);
    stage_run(game, 20 * SECOND);
    assert_int_equal(game->phase, BREAKOUT_CLEARED);
    world_step(&ARCADE_WORLD, game, set);
    assert_int_equal(game->level, 4);
}

TEST(content_that_is_damaged_or_has_nothing_to_break_gives_the_built_in_set)
{
    static const char *const CONTENTS[] = {
        "",
        "carom levels 2\nA\nB\nd\n\n",
        LEVEL_SET_HEADER "A\nB\nEE\n\n",
        LEVEL_SET_HEADER "A\nB\nd\n",
        LEVEL_SET_HEADER "A\nB\ndQ\n\n",
        LEVEL_SET_HEADER "A\xff\nB\nd\n\n",
        LEVEL_SET_HEADER "A\nB\nd\xff\xff\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(CONTENTS); i++) {
        const Arcade *game = open_game(bytes_of_string(CONTENTS[i]), 1);
        assert_int_equal(game->levels, 12);
        assert_null(world_check(&ARCADE_WORLD, game));
    }
}

TEST(out_of_lives_the_level_starts_again_without_its_points_and_with_more_lives)
{
    Bytes set = bytes_of_string(SET);
    Arcade *game = open_game(set, 1);
    run_until(game, set, BREAKOUT_PLAYING);
    stage_hit(game, 0, 0);
    stage_ball(game, vec2(7, 7), vec2(0, 1));
    for (int life = 0; life < 5; life++)
        lose_a_ball(game, 0);
    assert_int_equal(game->phase, BREAKOUT_FAILED);
    run_until(game, set, BREAKOUT_COUNTDOWN);
    assert_int_equal(game->level, 2);
    assert_int_equal(arcade_bricks_left(game), 2);
    assert_int_equal(game->base.players[0].score, 0);
    assert_int_equal(game->lives, 8);
}

TEST(more_players_get_the_level_again_mirrored_until_a_brick_is_hit)
{
    Arcade *game = open_game(bytes_of_string(SET), 3);
    assert_near(game->width, 14, 0);
    for (int player = 3; player < MAX_PLAYERS; player++) {
        world_join(&ARCADE_WORLD, game, player);
        assert_near(game->width, player < 8 ? 28 : 42, 0);
    }
    assert_int_equal(arcade_bricks_left(game), 6);
    assert_memory_equal(&game->bricks.hits[26], "\3\1\1\3", 4);
    assert_int_equal(game->bricks.bonuses[26], BONUS_LIFE);
    assert_int_equal(game->lives, 5 + 2 * 15);

    for (int player = 4; player < MAX_PLAYERS; player++)
        world_leave(&ARCADE_WORLD, game, player);
    assert_near(game->width, 28, 0);
    arcade_strike(game, 1, 0, BLOW_PLAIN);
    world_leave(&ARCADE_WORLD, game, 3);
    assert_near(game->width, 28, 0);
    world_join(&ARCADE_WORLD, game, 3);
    assert_int_equal(game->lives, 5 + 2 * 3);
}

TEST(the_ball_of_an_absent_or_idle_player_waits_and_costs_no_life)
{
    Arcade *game = open_game(level_set_built_in(), 3);
    run_until(game, (Bytes){0}, BREAKOUT_PLAYING);
    world_set_present(game, 1, false);
    game->base.players[2].idle = BREAKOUT_AWAY_SECONDS + 1;
    lose_a_ball(game, 1);
    lose_a_ball(game, 2);
    stage_run_freely(game, 2 * SECOND);
    assert_int_equal(game->lives, 9);
    assert_int_equal(game->balls[1].status, ARCADE_BALL_PARKED);
    assert_int_equal(game->balls[2].status, ARCADE_BALL_PARKED);

    world_set_input(game, 2, (Input){.move = 1});
    stage_run_freely(game, 2 * SECOND);
    assert_int_equal(game->balls[2].status, ARCADE_BALL_FLYING);
}

TEST(the_game_stands_still_while_no_one_is_present_and_counts_down_after_that_or_a_restore)
{
    Arcade *game = open_game(level_set_built_in(), 1);
    stage_run(game, BREAKOUT_COUNTDOWN_TICKS + 10);
    Vec2 centre = game->balls[0].centre;
    world_set_present(game, 0, false);
    stage_run(game, 60 * SECOND);
    world_set_present(game, 0, true);
    stage_run(game, 2 * SECOND);
    ARCADE_WORLD.resume(game);
    stage_run(game, 2 * SECOND);
    assert_int_equal(game->phase, BREAKOUT_COUNTDOWN);
    assert_near(vec2_distance(game->balls[0].centre, centre), 0, 0);
    stage_run(game, SECOND + 2);
    assert_true(vec2_distance(game->balls[0].centre, centre) > 0);
}

/* Its ball goes up and down on the paddle for ever, and hits nothing. */
static void stall(Arcade *game, int seconds)
{
    if (game->ball_count == 0)
        stage_ball(game, vec2(7, 10), vec2(0, 1));
    stage_run_freely(game, seconds * SECOND);
}

TEST(after_forty_seconds_without_progress_obstacles_give_way_and_then_the_bricks)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 9, 3, "dddd");
    stage_bricks(game, 9, 4, "E#@E");
    stall(game, ARCADE_PATIENCE_SECONDS);
    assert_int_equal(game->relief, ARCADE_RELIEF_NONE);
    stall(game, 2);
    assert_memory_equal(&game->bricks.hits[stage_cell(game, 9, 4)], "\0\0\0\0", 4);
    assert_int_equal(arcade_bricks_left(game), 5);
    stall(game, ARCADE_PATIENCE_SECONDS + 2);
    assert_int_equal(game->phase, BREAKOUT_WON);
    assert_int_equal(game->base.players[0].score, 0);
}

TEST(bricks_that_are_walled_in_are_not_waited_for)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 0, 0, "ddddE");
    stage_bricks(game, 0, 1, "E#@E");
    stall(game, ARCADE_WALLED_IN_SECONDS + 2);
    assert_int_equal(game->relief, ARCADE_RELIEF_OBSTACLES);
    assert_int_equal(arcade_bricks_left(game), 4);
}

TEST(a_board_whose_players_are_all_away_does_not_clear_itself)
{
    Arcade *game = stage_open(1);
    game->base.players[0].idle = UINT8_MAX;
    stage_ball(game, vec2(1, 12), vec2(0, 1));
    stage_run_freely(game, 120 * SECOND);
    assert_int_equal(game->phase, BREAKOUT_PLAYING);
}

TEST(a_scenario_needs_only_the_fields_that_classic_has)
{
    Arcade *game = open_game(level_set_built_in(), 1);
    game->bricks.rows = 1;
    game->bricks.count = 14;
    memcpy(game->bricks.hits, "\1\2\3\4\0\0\0\0\0\0\0\0\0", 14);
    state_reset(field_find(ARCADE_WORLD.fields, "balls")->members, &game->balls[0]);
    ARCADE_WORLD.adopt(game);
    stage_run(game, 1);
    assert_int_equal(arcade_bricks_left(game), 4);
    assert_true(game->balls[0].centre.y < 10);
}

TEST(players_come_and_go_at_any_moment)
{
    Bytes set = level_set_built_in();
    Arcade *game = open_game(set, 2);
    Random random = {.seed = 9};
    for (int tick = 0; tick < 150 * SECOND; tick++) {
        int player = (int)random_below(&random, MAX_PLAYERS);
        switch (random_below(&random, 60)) {
        case 0: world_join(&ARCADE_WORLD, game, player); break;
        case 1: world_leave(&ARCADE_WORLD, game, player); break;
        case 2: world_set_present(game, player, random_below(&random, 4) > 0); break;
        default: break;
        }
        for (int seat = 0; seat < MAX_PLAYERS; seat++)
            world_set_input(game, seat, ARCADE_WORLD.bot(game, seat, seat % 3));
        world_step(&ARCADE_WORLD, game, set);
        const char *fault = world_check(&ARCADE_WORLD, game);
        if (fault != NULL || (fault = arcade_misplaced_ball(game)) != NULL)
            fail_msg("at tick %d: %s", tick, fault);
    }
    assert_true(game->level > 1);
}

TEST(a_bot_covers_for_a_nearer_player_who_does_not_stir)
{
    Arcade *game = stage_open(2);
    game->base.players[0].idle = 3;
    const ArcadeBall *ball = stage_ball(game, vec2(6, 2), vec2(0, 1));
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        world_set_input(game, 1, ARCADE_WORLD.bot(game, 1, SKILL_HARD));
        stage_run_freely(game, 1);
    }
    assert_int_equal(ball->hitter, 1);
}

static uint32_t lives_lost_in_built_in_levels(Skill skill)
{
    uint32_t lost = 0;
    uint32_t number = 0;
    Bytes rest = level_set_open(level_set_built_in());
    for (Level level; level_set_take(&rest, &level); number++) {
        Trial trial = arcade_trial(&(TrialDef){&level, 1, skill, number});
        assert_null(trial.fault);
        if (skill == SKILL_HARD && trial.relief != ARCADE_RELIEF_NONE)
            fail_msg("a hard bot could not clear \"%s\"", level.name);
        lost += trial.lives_lost;
    }
    assert_int_equal(number, 12);
    return lost;
}

TEST(bots_play_all_twelve_built_in_levels_and_the_better_ones_lose_fewer_balls)
{
    uint32_t normal = lives_lost_in_built_in_levels(SKILL_NORMAL);
    assert_true(lives_lost_in_built_in_levels(SKILL_EASY) > normal);
    assert_true(lives_lost_in_built_in_levels(SKILL_HARD) < normal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            levels_with_nothing_to_break_are_skipped_and_the_last_is_a_win_with_play_again),
        cmocka_unit_test(without_content_a_step_waits_at_the_change_of_level),
        cmocka_unit_test(content_that_is_damaged_or_has_nothing_to_break_gives_the_built_in_set),
        cmocka_unit_test(
            out_of_lives_the_level_starts_again_without_its_points_and_with_more_lives),
        cmocka_unit_test(more_players_get_the_level_again_mirrored_until_a_brick_is_hit),
        cmocka_unit_test(the_ball_of_an_absent_or_idle_player_waits_and_costs_no_life),
        cmocka_unit_test(
            the_game_stands_still_while_no_one_is_present_and_counts_down_after_that_or_a_restore),
        cmocka_unit_test(
            after_forty_seconds_without_progress_obstacles_give_way_and_then_the_bricks),
        cmocka_unit_test(bricks_that_are_walled_in_are_not_waited_for),
        cmocka_unit_test(a_board_whose_players_are_all_away_does_not_clear_itself),
        cmocka_unit_test(a_scenario_needs_only_the_fields_that_classic_has),
        cmocka_unit_test(players_come_and_go_at_any_moment),
        cmocka_unit_test(a_bot_covers_for_a_nearer_player_who_does_not_stir),
        cmocka_unit_test(bots_play_all_twelve_built_in_levels_and_the_better_ones_lose_fewer_balls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
