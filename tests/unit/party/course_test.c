/* Phases, heats, points and votes. */
#include <stdio.h>

#include "server/party/heats.h"
#include "tests/support/test.h"
#include "tests/unit/party/table.h"

#define TWO_SPRINTS "'rounds':[{'world':'sprint','seconds':5},{'world':'sprint','seconds':6}]"

static uint32_t by_number(const Guest *guest)
{
    return guest->number;
}

static uint32_t ticks_in_phase(PartyTable *table, PartyPhase phase)
{
    assert_int_equal(table->party->phase, phase);
    uint32_t ticks = 0;
    for (; table->party->phase == phase && ticks < 100000; ticks++)
        table_run(table, 1);
    return ticks;
}

static uint32_t heat_size(const Party *party, uint32_t heat, int team)
{
    uint32_t size = 0;
    EACH_GUEST (guest, &party->guests)
        size += guest->heat == heat && (team == NO_TEAM || guest->team == (uint32_t)team);
    return size;
}

static uint32_t points_of(PartyTable *table, uint32_t number)
{
    return guest_points(table_guest(table, number));
}

TEST(a_party_waits_for_start_and_then_runs_to_its_end)
{
    PartyTable *table = table_open("{" TWO_SPRINTS "}");
    assert_string_equal(table_command(table, "start", ""), "bad_command");
    table_add_guests(table, 2);
    assert_int_equal(ticks_in_phase(table, PARTY_WAITING), 100000);
    table_command(table, "start", "");
    for (uint32_t seconds = 5; seconds <= 6; seconds++) {
        assert_int_equal(ticks_in_phase(table, PARTY_INTRO), 8 * 60);
        assert_int_equal(ticks_in_phase(table, PARTY_PLAY), (3 + seconds) * 60 + 1);
        assert_true(table->party->result.outcome.over);
        assert_int_equal(ticks_in_phase(table, PARTY_RESULTS), 10 * 60);
    }
    assert_int_equal(table->party->phase, PARTY_FINISHED);
    assert_int_equal(points_of(table, 1), 120);
    table_command(table, "start", "");
    assert_int_equal(table->party->phase, PARTY_INTRO);
    assert_int_equal(points_of(table, 1), 0);
    table_close(table);
}

TEST(a_world_with_no_clock_is_timed_by_the_party)
{
    PartyTable *table = table_open("{'auto':false,'rounds':[{'world':'relay','seconds':7}]}");
    table_add_guests(table, 1);
    table_command(table, "start", "");
    assert_int_equal(ticks_in_phase(table, PARTY_INTRO), 100000);
    table_command(table, "start", "");
    ticks_in_phase(table, PARTY_PLAY);
    assert_int_equal(table->state.base.tick, 7 * 60);
    assert_int_equal(ticks_in_phase(table, PARTY_RESULTS), 100000);
    table_close(table);
}

TEST(the_clock_stands_in_a_pause_and_while_every_guest_is_away)
{
    PartyTable *table = table_open("{'intro_seconds':0," TWO_SPRINTS "}");
    table_add_guests(table, 1);
    table_command(table, "start", "");
    table_run(table, 11);
    table_command(table, "pause", "");
    table_run(table, 5000);
    table_command(table, "resume", "");
    door_drop(table->party, 1);
    table_run(table, 5000);
    assert_int_equal(table->state.base.tick, 10);
    table_knock(table, (Knock){.token = "token 1"});
    table_run(table, 5);
    assert_int_equal(table->state.base.tick, 15);
    table_close(table);
}

TEST(any_crowd_plays_once_in_equal_heats_of_equal_worth)
{
    for (uint32_t count = 1; count <= MAX_GUESTS; count++) {
        PartyTable *table = table_open("{'bots':5," TWO_SPRINTS "}");
        Party *party = table->party;
        table_add_guests(table, count);
        table_command(table, "start", "");
        uint32_t heats = (count + 31) / 32;
        uint32_t announced[MAX_GUESTS + 1];
        EACH_GUEST (guest, &party->guests)
            announced[guest->number] = guest->heat;
        for (uint32_t heat = 1; heat <= heats; heat++) {
            assert_int_equal(party->heats, heats);
            assert_in_range(heat_size(party, heat, NO_TEAM), count / heats, count / heats + 1);
            table_play_heat(table, by_number);
            double sum = 0;
            EACH_GUEST (guest, &party->guests) {
                assert_int_equal(guest->seated, announced[guest->number] == heat);
                sum += guest->seated ? guest_points(guest) : 0;
            }
            assert_near(sum / heat_size(party, heat, NO_TEAM), count == 1 ? 100 : 60, 0.5);
            table_command(table, "skip", "");
        }
        assert_int_equal(party->round, 1);
        table_close(table);
    }
}

TEST(heats_are_mixed_anew_for_each_round)
{
    PartyTable *table = table_open("{" TWO_SPRINTS "}");
    table_add_guests(table, 64);
    table_command(table, "start", "");
    GuestList first = table->party->guests;
    table_command(table, "skip", "'all':true");
    table_command(table, "skip", "");
    uint32_t moved = 0;
    for (uint32_t i = 0; i < 64; i++)
        moved += first.all[i].heat != table->party->guests.all[i].heat;
    assert_in_range(moved, 16, 48);
    table_close(table);
}

TEST(a_latecomer_plays_from_the_next_heat)
{
    PartyTable *table = table_open("{" TWO_SPRINTS "}");
    table_add_guests(table, 64);
    table_command(table, "start", "");
    table_add_guests(table, 1);
    assert_int_equal(table->party->heats, 3);
    assert_false(table_guest(table, 65)->seated);
    assert_in_range(table_guest(table, 65)->heat, 2, 3);
    assert_in_range(heat_size(table->party, 2, NO_TEAM), 16, 17);
    for (int i = 0; i < 4; i++)
        table_command(table, "skip", "");

    table_add_guests(table, 1);
    assert_int_equal(table->party->heats, 3);
    assert_int_equal(table_guest(table, 66)->heat, 0);
    table_command(table, "skip", "");
    table_command(table, "skip", "");
    assert_int_not_equal(table_guest(table, 66)->heat, 0);
    table_close(table);
}

TEST(a_reload_keeps_a_seat_and_a_locked_phone_gets_one_back_in_the_intro)
{
    PartyTable *table = table_open("{" TWO_SPRINTS "}");
    table_add_guests(table, 4);
    door_drop(table->party, 1);
    door_drop(table->party, 2);
    table_run(table, BRIEF_ABSENCE_TICKS);
    door_drop(table->party, 3);
    table_command(table, "start", "");
    assert_false(table_guest(table, 1)->seated);
    assert_true(table_guest(table, 3)->seated);
    table_knock(table, (Knock){.token = "token 1"});
    assert_true(table_guest(table, 1)->seated);
    table_command(table, "start", "");
    table_knock(table, (Knock){.token = "token 2"});
    assert_false(table_guest(table, 2)->seated);
    table_close(table);
}

static uint32_t two_tie_for_first(const Guest *guest)
{
    return guest->number <= 2 ? 9 : 5 - guest->number;
}

TEST(points_follow_places_and_a_tie_is_half)
{
    PartyTable *table = table_open("{" TWO_SPRINTS "}");
    table_add_guests(table, 5);
    table_command(table, "start", "");
    table_play_heat(table, two_tie_for_first);
    const uint32_t points[] = {90, 90, 60, 40, 20};
    const uint32_t places[] = {1, 1, 3, 4, 5};
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(points_of(table, i + 1), points[i]);
        assert_int_equal(table->party->result.places[i].place, places[i]);
        assert_int_equal(guests_place(&table->party->guests, table_guest(table, i + 1)), places[i]);
    }
    table_close(table);
}

static uint32_t first_wins_it(const Guest *guest)
{
    return guest->seat == 0 ? 1000 : 1;
}

TEST(a_cooperative_heat_counts_alike_for_all_who_played_it)
{
    PartyTable *table = table_open("{'rounds':[{'world':'relay'}]}");
    table_add_guests(table, 20);
    table_command(table, "start", "");
    table_play_heat(table, by_number);
    table_command(table, "skip", "");
    table_play_heat(table, first_wins_it);
    EACH_GUEST (guest, &table->party->guests)
        assert_int_equal(guest_points(guest), guest->heat == 1 ? 60 : 100);
    table_close(table);
}

TEST(teams_are_even_in_the_party_and_in_each_heat)
{
    PartyTable *table = table_open("{'teams':3," TWO_SPRINTS "}");
    table_add_guests(table, 76);
    for (uint32_t number = 1; number <= 10; number += 3)
        door_leave(table->party, number);
    table_command(table, "start", "");
    for (uint32_t heat = 1; heat <= 3; heat++) {
        for (int team = 0; team < 3; team++)
            assert_int_equal(heat_size(table->party, heat, team), 8);
    }
    table_close(table);
}

TEST(with_teams_half_of_the_points_are_the_teams)
{
    PartyTable *table = table_open("{'teams':2," TWO_SPRINTS "}");
    table_add_guests(table, 4);
    table_command(table, "start", "");
    table_play_heat(table, by_number);
    assert_int_equal(table->party->result.outcome.winning_team, 1);
    const uint32_t points[] = {20, 73, 47, 100};
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(points_of(table, i + 1), points[i]);
    assert_int_equal(guests_team_points(&table->party->guests, 0), 34);
    assert_int_equal(guests_team_points(&table->party->guests, 1), 87);
    table_close(table);
}

TEST(bots_make_up_the_least_players)
{
    PartyTable *table = table_open("{'rounds':[{'world':'duel'}]}");
    table_add_guests(table, 3);
    table_command(table, "start", "");
    assert_int_equal(heats_bots(table->party), 0);
    table_play_heat(table, by_number);
    table_command(table, "skip", "");
    assert_int_equal(heats_bots(table->party), 1);
    table_play_heat(table, by_number);
    assert_int_equal(table->party->result.places[0].points, 60);
    table_close(table);
}

TEST(a_heat_that_is_skipped_costs_its_guests_nothing)
{
    PartyTable *table = table_open("{" TWO_SPRINTS "}");
    table_add_guests(table, 70);
    table_command(table, "start", "");
    table_command(table, "skip", "'all':true");
    assert_true(table->party->result.skipped);
    EACH_GUEST (guest, &table->party->guests)
        assert_int_equal(guest_points(guest), 0);

    table_command(table, "skip", "");
    table_play_heat(table, NULL);
    table_command(table, "end", "");
    assert_int_equal(table->party->phase, PARTY_FINISHED);
    EACH_GUEST (guest, &table->party->guests)
        assert_int_equal(guest_points(guest), 60);
    table_close(table);
}

TEST(the_game_with_most_votes_comes_next)
{
    PartyTable *table = table_open("{'voting':true,'rounds':[{'world':'sprint'},{'world':'relay'},"
                                   "{'world':'duel'},{'world':'relay'},{'world':'duel'}]}");
    Party *party = table->party;
    table_add_guests(table, 2);
    table_command(table, "start", "");
    for (uint32_t round = 0; round < 5; round++)
        assert_int_equal(party_offers(party, round), round == 1 || round == 2);
    uint32_t ballot = party->ballot;
    memory_copy(party->votes, (uint32_t[]){9, 3, 2, 0, 2}, 5 * sizeof(uint32_t));
    table_command(table, "skip", "");
    table_command(table, "skip", "");
    const char *order[] = {"sprint", "duel", "relay", "relay", "duel"};
    for (uint32_t round = 0; round < 5; round++)
        assert_string_equal(party->options.plan.rounds[round].world->name, order[round]);
    assert_int_not_equal(party->ballot, ballot);
    assert_int_equal(party->votes[1], 0);
    table_close(table);
}

TEST(the_default_plan_is_every_contest_for_about_ten_minutes_with_any_crowd)
{
    PartyTable *table = table_open("{}");
    const PartyOptions *options = &table->party->options;
    for (uint32_t count = 1; count <= MAX_GUESTS; count++) {
        table_add_guests(table, 1);
        uint32_t seconds = 0;
        for (uint32_t i = 0; i < options->plan.count; i++) {
            const Round *round = &options->plan.rounds[i];
            assert_string_equal(round->world->name, i % 2 == 0 ? "sprint" : "marathon");
            seconds += options_heats(round, count) * options_heat_seconds(options, round);
        }
        assert_in_range(seconds, 480, 660);
        assert_true(options->plan.count >= 2);
    }
    table_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_party_waits_for_start_and_then_runs_to_its_end),
        cmocka_unit_test(a_world_with_no_clock_is_timed_by_the_party),
        cmocka_unit_test(the_clock_stands_in_a_pause_and_while_every_guest_is_away),
        cmocka_unit_test(any_crowd_plays_once_in_equal_heats_of_equal_worth),
        cmocka_unit_test(heats_are_mixed_anew_for_each_round),
        cmocka_unit_test(a_latecomer_plays_from_the_next_heat),
        cmocka_unit_test(a_reload_keeps_a_seat_and_a_locked_phone_gets_one_back_in_the_intro),
        cmocka_unit_test(points_follow_places_and_a_tie_is_half),
        cmocka_unit_test(a_cooperative_heat_counts_alike_for_all_who_played_it),
        cmocka_unit_test(teams_are_even_in_the_party_and_in_each_heat),
        cmocka_unit_test(with_teams_half_of_the_points_are_the_teams),
        cmocka_unit_test(bots_make_up_the_least_players),
        cmocka_unit_test(a_heat_that_is_skipped_costs_its_guests_nothing),
        cmocka_unit_test(the_game_with_most_votes_comes_next),
        cmocka_unit_test(the_default_plan_is_every_contest_for_about_ten_minutes_with_any_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
