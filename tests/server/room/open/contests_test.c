/* What a world declares decides what a join may ask for, and how its games follow each other. */
#include <string.h>

#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define CATCH(options) "'world':'circles','options':{'mode':'catch','seconds':5" options "}"
#define KNOWS "'knows':['party','circles/catch']"

static WorldBase *base_of(Rig *rig)
{
    return rig_state(rig, "a");
}

TEST(options_are_checked_against_the_world_and_come_back_in_the_welcome)
{
    static const char *const CASES[][2] = {
        {CATCH(",'seats':33"), "\"seats\""},
        {CATCH(",'seats':1"), "from 2 to 32"},
        {CATCH(",'teams':1"), "\"teams\""},
        {"'world':'circles','options':{'mode':'catch','seconds':4}", "\"seconds\""},
        {"'world':'circles','options':{'bots':17}", "from 0 to 16"},
        {"'world':'circles','options':{'title':7}", "\"title\""},
        {"'world':'circles','knows':[1]", "\"knows\""},
    };
    Rig *rig = rig_create(DEFAULT_LIMITS);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Peer *peer = rig_join(rig, "a", CASES[i][0]);
        assert_string_equal(peer_error(peer), "bad_message");
        const char *message = json_string(peer_last(peer, "error"), "message");
        if (strstr(message, CASES[i][1]) == NULL)
            fail_msg("%s gave: %s", CASES[i][0], message);
    }
    const cJSON *welcome = peer_last(rig_join(rig, "a", CATCH(",'teams':3")), "welcome");
    assert_int_equal(json_number(welcome, "seats"), 32);
    assert_int_equal(json_number(welcome, "options.seconds"), 5);
    assert_int_equal(json_number(welcome, "options.teams"), 3);
    for (int i = 1; i < 32; i++)
        assert_int_equal(json_number(peer_last(rig_join(rig, "a", ""), "welcome"), "player"), i);
    assert_string_equal(peer_error(rig_join(rig, "a", "")), "room_full");
    rig_destroy(rig);
}

TEST(a_client_that_cannot_play_is_refused_before_it_is_seated)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    assert_string_equal(peer_error(rig_join_binary(rig, "a", CATCH(""))), "unsupported");
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    assert_string_equal(peer_error(rig_join_binary(rig, "a", CATCH("") "," KNOWS)), "");
    assert_string_equal(peer_error(rig_join_binary(rig, "a", "")), "unsupported");
    assert_string_equal(peer_error(rig_join_binary(rig, "a", "'knows':['circles/','circles/cat']")),
                        "unsupported");
    assert_int_equal(base_of(rig)->player_count, 1);
    assert_string_equal(peer_error(rig_join_binary(rig, "a", "'role':'spectator'")), "");
    assert_string_equal(peer_error(rig_join(rig, "a", "")), "");
    assert_string_equal(
        peer_error(rig_join_binary(rig, "b", "'world':'circles','knows':['circles/']")), "");
    rig_destroy(rig);
}

TEST(a_bot_makes_up_the_least_players_and_gives_way_to_the_next_person)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", CATCH(""));
    rig_run_ticks(rig, 1);
    assert_true(json_number(peer_last(ada, "roster"), "players.1.bot"));
    rig_join(rig, "a", "");
    rig_run_ticks(rig, 1);
    assert_int_equal(base_of(rig)->player_count, 2);
    assert_int_equal(hub_stats(rig->hub).bots, 0);
    rig_destroy(rig);
}

TEST(a_contest_of_programs_shows_its_result_and_is_dealt_anew)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *program = rig_join_binary(rig, "a", CATCH(",'teams':2") "," KNOWS ",'unattended':true");
    peer_send(program, "{'type':'input','move':1}");
    rig_run(rig, 8100);
    assert_string_equal(json_string(peer_last(program, "outcome"), "kind"), "teams");
    uint32_t seed = base_of(rig)->seed;
    rig_run(rig, 6100);
    assert_non_null(peer_last(program, "outcome_over"));
    assert_in_range(base_of(rig)->tick, 1, 20);
    assert_int_not_equal(base_of(rig)->seed, seed);
    assert_int_equal(base_of(rig)->contest.team_count, 2);
    assert_int_equal(base_of(rig)->player_count, 2);
    assert_int_equal(base_of(rig)->players[0].input.move, 1);
    assert_int_equal(((const WorldBase *)history_state(&program->decoder->history))->tick,
                     base_of(rig)->tick);
    rig_run(rig, 8100);
    assert_int_equal(peer_count(program, "outcome"), 2);
    assert_int_equal(peer_count(program, "welcome"), 1);
    rig_destroy(rig);
}

TEST(a_contest_waits_for_a_person_to_begin_and_to_go_on)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "a", CATCH("") ",'role':'spectator'");
    rig_run(rig, 20000);
    assert_int_equal(base_of(rig)->tick, 0);
    Peer *ada = rig_join(rig, "a", KNOWS);
    rig_run(rig, 30000);
    assert_true(world_is_over(base_of(rig)));
    assert_int_equal(peer_count(ada, "outcome"), 1);
    peer_send(ada, "{'type':'again'}");
    rig_run_ticks(rig, 1);
    assert_int_equal(base_of(rig)->tick, 1);
    rig_destroy(rig);
}

TEST(the_first_person_among_bots_gets_a_whole_contest)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "a", CATCH(",'bots':3") ",'role':'spectator'");
    rig_run(rig, 6000);
    rig_join(rig, "a", KNOWS);
    rig_run_ticks(rig, 1);
    assert_int_equal(base_of(rig)->tick, 1);
    assert_int_equal(base_of(rig)->player_count, 4);
    rig_destroy(rig);
}

TEST(an_exact_query_tells_a_world_with_no_mode_from_its_contest)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "a", CATCH(""));
    rig_join(rig, "b", "'world':'circles'");
    for (int exact = 0; exact < 2; exact++) {
        LobbyQuery query = {.world = "circles", .exact = exact};
        cJSON *body = cJSON_Parse((const char *)hub_lobby_json(rig->hub, query).data);
        assert_int_equal(json_number(body, "total"), exact ? 1 : 2);
        assert_string_equal(json_string(body, "rooms.0.room"), exact ? "b" : "a");
        cJSON_Delete(body);
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_checked_against_the_world_and_come_back_in_the_welcome),
        cmocka_unit_test(a_client_that_cannot_play_is_refused_before_it_is_seated),
        cmocka_unit_test(a_bot_makes_up_the_least_players_and_gives_way_to_the_next_person),
        cmocka_unit_test(a_contest_of_programs_shows_its_result_and_is_dealt_anew),
        cmocka_unit_test(a_contest_waits_for_a_person_to_begin_and_to_go_on),
        cmocka_unit_test(the_first_person_among_bots_gets_a_whole_contest),
        cmocka_unit_test(an_exact_query_tells_a_world_with_no_mode_from_its_contest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
