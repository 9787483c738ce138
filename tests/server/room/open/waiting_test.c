/* An open room waits for its people, keeps their places, and credits nobody with another's game. */
#include "tests/support/test_party.h"

#include <string.h>

#define CONTEST(options) "'world':'circles','options':{'mode':'catch','seconds':8" options "}"
#define PERSON "'rate':1,'knows':['party','circles/catch']"

static Rig *rig;

static int set_up(void **fixture __attribute__((unused)))
{
    rig = rig_create(DEFAULT_LIMITS);
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    rig_destroy(rig);
    return 0;
}

static Peer *add_person(const char *keys)
{
    return rig_join_binary(rig, "a", keys);
}

static bool runs(void)
{
    rig_run(rig, 1100);
    return ((const WorldBase *)rig_state(rig, "a"))->tick > 0;
}

static const cJSON *outcome_for(const Peer *peer)
{
    rig_run(rig, 11500);
    return peer_last(peer, "outcome");
}

static bool is_quick(void)
{
    rig_run(rig, 1100);
    Bytes lobby = hub_lobby_json(rig->hub, (LobbyQuery){.quick_only = true});
    return memmem(lobby.data, lobby.size, "\"a\"", 3) != NULL;
}

TEST(a_room_without_auto_starts_once_everyone_is_ready)
{
    Peer *ada = add_person(PERSON "," CONTEST(",'auto':false")), *bo = add_person(PERSON);
    peer_send(ada, "{'type':'ready'}");
    assert_false(runs());
    const cJSON *roster = peer_last(bo, "roster");
    assert_number(roster, "unstarted", true);
    assert_number(roster, "players.0.ready", true);
    assert_number(roster, "players.1.ready", false);
    peer_send(bo, "{'type':'ready'}");
    assert_true(runs());
    assert_false(cJSON_HasObjectItem(peer_last(bo, "roster"), "unstarted"));
}

TEST(it_still_waits_after_a_restart_and_one_player_can_start_it_for_all)
{
    add_person(PERSON "," CONTEST(",'auto':false"));
    rig = rig_restart(rig, "a");
    Peer *bo = add_person(PERSON);
    assert_false(runs());
    peer_send(bo, "{'type':'ready','all':true}");
    assert_true(runs());
}

TEST(a_stranger_is_offered_no_room_that_is_nearly_over_or_shows_a_result_or_has_a_title)
{
    Peer *ada = add_person(PERSON "," CONTEST(""));
    assert_true(is_quick());
    rig_run(rig, 7500);
    assert_false(is_quick());
    assert_non_null(outcome_for(ada));
    assert_false(is_quick());
    peer_send(ada, "{'type':'leave'}");
    add_person(PERSON "," CONTEST(",'title':'Ours'"));
    assert_false(is_quick());
}

TEST(a_contest_that_all_leave_is_abandoned_at_once_and_has_no_winner)
{
    Peer *screen = rig_join(rig, "a", "'role':'spectator','rate':1," CONTEST(",'teams':2"));
    Peer *ada = add_person(PERSON);
    rig_run(rig, 4000);
    add_score(ada, 9);
    peer_send(ada, "{'type':'leave'}");
    rig_run(rig, 1100);
    assert_number(peer_last(screen, "outcome"), "abandoned", true);
    assert_false(cJSON_HasObjectItem(peer_last(screen, "outcome"), "winning_team"));
}

TEST(a_teams_rows_add_up_with_a_bot_that_gave_way_and_an_own_goal)
{
    Peer *ada = add_person(PERSON "," CONTEST(",'teams':2,'seats':2"));
    rig_run(rig, 4000);
    world_add_score(rig_state(rig, "a"), 1, 50);
    world_add_team_score(rig_state(rig, "a"), 0, 7);
    add_person(PERSON);
    const cJSON *row, *outcome = outcome_for(ada);
    double sums[] = {json_number(outcome, "other_scores.0"),
                     json_number(outcome, "other_scores.1")};
    assert_true(sums[0] >= 7 && sums[1] < 50);
    cJSON_ArrayForEach(row, json_at(outcome, "places")) sums[(int)json_number(row, "team")] +=
        json_number(row, "score");
    assert_number(outcome, "team_scores.0", sums[0]);
    assert_number(outcome, "team_scores.1", sums[1]);
    assert_number(outcome, "places.0.bot", true);
}

TEST(whoever_takes_the_winners_seat_during_the_result_is_not_its_winner)
{
    Peer *ada = add_person(PERSON "," CONTEST(",'seats':2")), *bo = add_person(PERSON);
    rig_run(rig, 4000);
    add_score(ada, 50);
    assert_non_null(outcome_for(bo));
    peer_send(ada, "{'type':'leave'}");
    Peer *cy = add_person(PERSON);
    assert_number(welcome_of(cy), "player", 0);
    assert_number(welcome_of(cy), "guest", 3);
    assert_number(outcome_for(cy), "places.0.guest", 1);
}

TEST(playing_again_keeps_everyones_seat_and_team)
{
    Peer *first = add_person(PERSON "," CONTEST(",'teams':2")), *ada = add_person(PERSON);
    add_person(PERSON);
    peer_send(first, "{'type':'leave'}");
    assert_non_null(outcome_for(ada));
    peer_send(ada, "{'type':'again'}");
    assert_true(runs());
    assert_non_null(peer_last(ada, "outcome_over"));
    assert_int_equal(world_player(rig_state(rig, "a"), 1)->team, 1);
    assert_int_equal(world_player(rig_state(rig, "a"), 2)->team, 0);
}

TEST(a_place_in_the_queue_outlasts_a_reload_and_a_restart)
{
    rig_join(rig, "a", "'world':'breakout','options':{'seats':1}");
    Peer *first = rig_join(rig, "a", "'wait':true");
    join_with(rig, "'wait':true,'browser':'second'");
    char token[TOKEN_SIZE];
    text_copy(token, sizeof token, peer_token(first));
    peer_hang_up(first);
    for (int restarts = 0; restarts < 2; restarts++) {
        rig_run(rig, 1100);
        Peer *second = join_with(rig, "'wait':true,'browser':'second'");
        first = join_with(rig, "'wait':true,'token':'%s'", token);
        rig_run(rig, 1100);
        assert_number(peer_last(first, "queue"), "place", 1);
        assert_number(peer_last(second, "queue"), "place", 2);
        rig = rig_restart(rig, "a");
    }
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_room_without_auto_starts_once_everyone_is_ready),
        RIG_TEST(it_still_waits_after_a_restart_and_one_player_can_start_it_for_all),
        RIG_TEST(
            a_stranger_is_offered_no_room_that_is_nearly_over_or_shows_a_result_or_has_a_title),
        RIG_TEST(a_contest_that_all_leave_is_abandoned_at_once_and_has_no_winner),
        RIG_TEST(a_teams_rows_add_up_with_a_bot_that_gave_way_and_an_own_goal),
        RIG_TEST(whoever_takes_the_winners_seat_during_the_result_is_not_its_winner),
        RIG_TEST(playing_again_keeps_everyones_seat_and_team),
        RIG_TEST(a_place_in_the_queue_outlasts_a_reload_and_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
