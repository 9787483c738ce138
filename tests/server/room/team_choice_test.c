/* Teams' names, guests who choose their team, and options that make no sense, in rooms of both
 * kinds, in the real hub and virtual time. */
#include "tests/support/test_party.h"

#define OPEN_CATCH(options) \
    "'world':'circles','knows':['party'],'options':{'mode':'catch','seconds':5," options "}"

/* Gives the code of the refusal, or "". */
static const char *choose(Peer *guest, int team)
{
    int errors = peer_count(guest, "error");
    peer_send(guest, "{'type':'team','team':%d}", team);
    return peer_count(guest, "error") > errors ? peer_error(guest) : "";
}

static int team_at_table(Peer *player)
{
    rig_run_ticks(player->rig, 1);
    return world_team(rig_state(player->rig, "a"), (int)json_number(welcome_of(player), "player"));
}

TEST(a_partys_guests_play_in_the_teams_that_they_chose_and_only_the_others_are_evened)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host =
        open_party(rig, "'teams':2,'choose_teams':true,'team_names':['',' Owls ']," ROUNDS(CATCH));
    Peer *ada = add_guest(rig, "Ada"), *bo = add_guest(rig, "Bo"), *cy = add_guest(rig, "Cy");
    assert_string_equal(choose(ada, 2), "bad_command");
    assert_string_equal(choose(host, 1), "bad_command");
    assert_string_equal(choose(ada, 1), "");
    assert_string_equal(choose(cy, 1), "");
    assert_number(party_seen_by(host), "team_sizes.1", 3);
    peer_send(add_guest(rig, "Di"), "{'type':'leave'}");
    assert_number(party_seen_by(bo), "you.team", 0);

    char key[TOKEN_SIZE];
    text_copy(key, sizeof key, json_string(welcome_of(host), "host_token"));
    rig = rig_restart(rig, "a");
    host = join_with(rig, "'role':'spectator','host_token':'%s'", key);
    ada = add_guest(rig, "Ada");
    assert_number(welcome_of(ada), "chosen_team", 1);
    assert_string_equal(choose(add_guest(rig, "Bo"), 1), "");
    assert_text(party_seen_by(ada), "team_names.1", "Owls");
    begin_round(host);
    assert_int_equal(team_at_table(ada), 1);
    assert_string_equal(choose(ada, 0), "bad_command");
    rig_destroy(rig);
}

TEST(a_host_who_takes_the_choice_back_gets_even_teams)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, "'teams':2,'choose_teams':true");
    assert_string_equal(choose(add_guest(rig, "Ada"), 1), "");
    Peer *bo = add_guest(rig, "Bo");
    assert_string_equal(choose(bo, 1), "");
    command(host, "'configure','options':{'choose_teams':false}");
    assert_string_equal(choose(bo, 1), "bad_command");
    assert_number(party_seen_by(host), "team_sizes.0", 1);
    rig_destroy(rig);
}

TEST(new_names_for_the_next_groups_teams_do_not_reach_the_finished_run)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, "'teams':2,'team_names':['Owls']," ROUNDS(CATCH));
    add_guest(rig, "Ada");
    begin_round(host);
    command(host, "'configure','options':{'team_names':['Hawks']}");
    command(host, "'end'");
    command(host, "'configure','options':{'team_names':['Hawks',''],'title':'7b'}");
    assert_text(party_seen_by(host), "phase", "finished");
    command(host, "'configure','options':{'team_names':['Foxes']}");
    assert_text(party_seen_by(host), "phase", "waiting");
    assert_length(party_seen_by(host), "runs", 1);
    rig_destroy(rig);
}

TEST(in_an_open_room_a_choice_holds_at_once_before_the_start_and_else_from_the_next_game)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "a",
             "'browser':'Ada'," OPEN_CATCH(
                 "'teams':2,'auto':false,'choose_teams':true,'team_names':['Owls']"));
    join_with(rig, "'browser':'Bo','knows':['party']");
    rig = rig_restart(rig, "a");
    Peer *ada = join_with(rig, "'browser':'Ada','knows':['party']");
    Peer *bo = join_with(rig, "'browser':'Bo','knows':['party']");
    assert_text(welcome_of(bo), "options.team_names.0", "Owls");
    assert_string_equal(choose(bo, 0), "");
    assert_int_equal(team_at_table(ada), 0);
    assert_int_equal(team_at_table(bo), 0);

    peer_send(ada, "{'type':'ready','all':true}");
    rig_run(rig, 4000);
    assert_string_equal(choose(ada, 1), "");
    assert_string_equal(choose(bo, 1), "");
    assert_int_equal(team_at_table(bo), 0);
    rig_run(rig, 6000);
    peer_send(ada, "{'type':'again'}");
    assert_int_equal(team_at_table(ada), 1);
    assert_int_equal(team_at_table(bo), 1);
    rig_destroy(rig);
}

TEST(options_that_make_no_sense_are_refused)
{
    static const struct {
        const char *keys, *code;
    } CASES[] = {
        {OPEN_CATCH("'teams':4,'seats':2"), "bad_message"},
        {OPEN_CATCH("'team_names':['Owls','OWLS']"), "bad_message"},
        {OPEN_CATCH("'team_names':['a','b','c','d','e']"), "bad_message"},
        {OPEN_CATCH("'team_names':[1]"), "bad_message"},
        {"'world':'breakout','options':{'mode':'ring','levels':'nowhere'}", "unknown_levels"},
        {"'options':{'hosted':true,'teams':4," ROUNDS(
             "{'world':'circles','mode':'catch','seats':2}") "}",
         "bad_message"},
        {"'options':{'hosted':true," ROUNDS(
             "{'world':'circles','mode':'catch','seats':2,'teams':3}") "}",
         "bad_message"},
        {"'options':{'hosted':true," ROUNDS(
             "{'world':'breakout','mode':'ring','levels':'nowhere'}") "}",
         "unknown_levels"},
    };
    Rig *rig = rig_create(DEFAULT_LIMITS);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(peer_error(rig_join(rig, "a", CASES[i].keys)), CASES[i].code);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_partys_guests_play_in_the_teams_that_they_chose_and_only_the_others_are_evened),
        cmocka_unit_test(a_host_who_takes_the_choice_back_gets_even_teams),
        cmocka_unit_test(new_names_for_the_next_groups_teams_do_not_reach_the_finished_run),
        cmocka_unit_test(
            in_an_open_room_a_choice_holds_at_once_before_the_start_and_else_from_the_next_game),
        cmocka_unit_test(options_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
