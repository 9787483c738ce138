/* The clock, the teams and the outcome that the engine gives any world. */
#include "common/draw/contest_cues.h"
#include "common/state.h"
#include "common/worlds.h"
#include "tests/common/race.h"
#include "tests/support/test.h"

static Race race;

static void deal(uint32_t teams, int players)
{
    Setup setup = setup_default(&RACE_WORLD);
    setup.teams = teams;
    world_deal(&RACE_WORLD, &race, 7, (Bytes){0}, &setup);
    for (int player = 0; player < players; player++)
        world_join(&RACE_WORLD, &race, player);
}

static void run_with(int player, uint32_t ticks)
{
    world_set_input(&race, player, (Input){.buttons = 1});
    race_run(&race, ticks);
    world_set_input(&race, player, (Input){0});
}

static Status status_for(int me)
{
    View view = {.state = &race, .confirmed = &race, .me = me};
    for (int player = 0; player < MAX_SEATS; player++)
        view.names[player] = player == 1 ? "Ada" : "";
    Status status = {0};
    contest_status(&view, &status);
    return status;
}

static void assert_banner(int me, const char *expected)
{
    Status status = status_for(me);
    assert_string_equal(status.banner, expected);
}

TEST(nothing_counts_in_the_countdown)
{
    deal(2, 2);
    assert_banner(0, "3");
    run_with(0, COUNTDOWN_TICKS - 1);
    assert_banner(0, "1");
    assert_int_equal(race.base.players[0].score + race.base.contest.teams[0].score, 0);
    assert_int_equal(world_ticks_left(&race), 600);
    run_with(0, 1);
    assert_banner(0, "Go!");
    assert_int_equal(race.base.players[0].score, 1);
}

TEST(a_contest_stands_still_once_its_time_is_up)
{
    deal(0, 2);
    run_with(1, COUNTDOWN_TICKS + 599);
    assert_false(world_outcome(&RACE_WORLD, &race).over);
    assert_int_equal(world_ticks_played(&race), 599);
    run_with(1, 1);
    Race ended = race;
    run_with(1, 100);
    world_resume(&RACE_WORLD, &race);
    assert_true(world_outcome(&RACE_WORLD, &race).over);
    assert_null(state_difference(RACE_FIELDS, &race, &ended));
    assert_banner(0, "Ada wins!");
    assert_banner(1, "You win!");
}

TEST(a_world_may_finish_early)
{
    deal(0, 2);
    race.goal = 5;
    run_with(0, 1000);
    assert_true(world_is_over(&race));
    assert_int_equal(race.base.players[0].score, 5);
    assert_int_equal(world_ticks_left(&race), 0);
}

TEST(resuming_gives_a_countdown_and_costs_no_play)
{
    deal(0, 2);
    race_run(&race, COUNTDOWN_TICKS + 250);
    world_resume(&RACE_WORLD, &race);
    race_run(&race, 30);
    world_resume(&RACE_WORLD, &race);
    assert_banner(0, "3");
    race_run(&race, COUNTDOWN_TICKS);
    assert_int_equal(world_ticks_played(&race), 250);
    assert_int_equal(world_ticks_left(&race), 350);
}

TEST(equals_share_a_place)
{
    deal(0, 5);
    world_leave(&RACE_WORLD, &race, 2);
    race_run(&race, COUNTDOWN_TICKS);
    run_with(4, 9);
    run_with(0, 9);
    run_with(3, 2);
    Outcome outcome = world_outcome(&RACE_WORLD, &race);
    assert_int_equal(outcome.kind, OUTCOME_PLACES);
    assert_memory_equal(outcome.places, ((uint8_t[]){1, 4, 0, 3, 1, 0}), 6);
    race_run(&race, 600);
    assert_banner(0, "A draw");
}

TEST(a_newcomer_joins_the_smallest_team)
{
    deal(3, 6);
    world_leave(&RACE_WORLD, &race, 4);
    world_join(&RACE_WORLD, &race, 9);
    assert_int_equal(world_team(&race, 9), 1);
    world_join_team(&RACE_WORLD, &race, 10, 2);
    assert_int_equal(world_team_size(&race, 2), 3);
    world_join_team(&RACE_WORLD, &race, 11, 3);
    assert_int_equal(world_team(&race, 11), 0);
    world_set_present(&race, 10, false);
    assert_int_equal(world_team(&race, 10), 2);
    assert_int_equal(world_team(&race, 4), NO_TEAM);
    assert_null(world_check(&RACE_WORLD, &race));
}

TEST(a_team_keeps_the_points_of_those_who_leave)
{
    deal(2, 4);
    race_run(&race, COUNTDOWN_TICKS);
    run_with(1, 10);
    run_with(0, 12);
    assert_int_equal(world_take_score(&race, 0, 2), 2);
    assert_int_equal(world_outcome(&RACE_WORLD, &race).winning_team, NO_TEAM);
    assert_int_equal(world_take_score(&race, 2, 5), 0);
    world_leave(&RACE_WORLD, &race, 1);
    run_with(3, 1);
    race_run(&race, 600);
    assert_int_equal(world_outcome(&RACE_WORLD, &race).kind, OUTCOME_TEAMS);
    assert_banner(0, "Orange wins!");
}

TEST(a_world_has_the_seats_and_buttons_that_it_declares)
{
    deal(0, MAX_SEATS);
    assert_int_equal(race.base.player_count, 24);
    assert_int_equal(world_allowed_input(&RACE_WORLD, (Input){.buttons = 15}).buttons, 3);
}

TEST(every_world_ends_when_the_time_that_it_was_dealt_and_its_overtime_are_up)
{
    static AnyState state;
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        Bytes content = world_default_content(*world);
        world_deal(*world, &state, 1, content, &(Setup){.seconds = 5});
        world_join(*world, &state, 0);
        for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++)
            world_step(*world, &state, content);
        uint32_t countdown = (*world)->seconds > 0 ? COUNTDOWN_TICKS : 0;
        uint32_t limit = countdown + 5 * TICKS_PER_SECOND;
        assert_in_range(state.base.tick, limit,
                        limit + (*world)->overtime_seconds * TICKS_PER_SECOND);
        assert_true(world_outcome(*world, &state).over);
    }
}

TEST(a_stranger_cannot_name_a_team_or_a_seat_that_the_game_lacks)
{
    deal(2, 2);
    Race sound = race;
    race.base.players[1].team = 2;
    assert_non_null(world_check(&RACE_WORLD, &race));
    race = sound;
    race.base.players[1].player = 24;
    assert_non_null(world_check(&RACE_WORLD, &race));
    race = sound;
    race.base.contest.team_count = 4;
    assert_non_null(world_check(&RACE_WORLD, &race));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_counts_in_the_countdown),
        cmocka_unit_test(a_contest_stands_still_once_its_time_is_up),
        cmocka_unit_test(a_world_may_finish_early),
        cmocka_unit_test(resuming_gives_a_countdown_and_costs_no_play),
        cmocka_unit_test(equals_share_a_place),
        cmocka_unit_test(a_newcomer_joins_the_smallest_team),
        cmocka_unit_test(a_team_keeps_the_points_of_those_who_leave),
        cmocka_unit_test(a_world_has_the_seats_and_buttons_that_it_declares),
        cmocka_unit_test(every_world_ends_when_the_time_that_it_was_dealt_and_its_overtime_are_up),
        cmocka_unit_test(a_stranger_cannot_name_a_team_or_a_seat_that_the_game_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
