/* A party's runs: their points, votes, teams and seats, and who belongs to each. */
#include "server/room/party/message.h"
#include "tests/support/test_party.h"

#define FEAST "{'world':'fishbowl','mode':'feast','seconds':600}"

static Rig *rig;
static Peer *host, *guests[40];

static void gather(const char *options, size_t count)
{
    rig = rig_create(DEFAULT_LIMITS);
    host = open_party(rig, options);
    for (size_t i = 0; i < count; i++)
        guests[i] = join_with(rig, "'rate':1,'browser':'%zu'", i);
}

static int tear_down(void **fixture __attribute__((unused)))
{
    rig_destroy(rig);
    return 0;
}

/* Plays a round in which the first guests score so much, and checks the points that they get. */
static void play(size_t count, const uint32_t *scores, const uint32_t *points)
{
    begin_round(host);
    for (size_t i = 0; i < count; i++)
        add_score(guests[i], scores[i]);
    command(host, "'skip'");
    for (size_t i = 0; i < count; i++)
        assert_number(party_seen_by(guests[i]), "you.result.points", points[i]);
}

static void play_to_the_podium(void)
{
    play(2, (uint32_t[]){9, 4}, (uint32_t[]){100, 20});
    command(host, "'end'");
}

TEST(points_follow_places_and_a_tie_is_half)
{
    gather(ROUNDS(CATCH), 5);
    play(5, (uint32_t[]){9, 9, 3, 2, 1}, (uint32_t[]){90, 90, 60, 40, 20});
    assert_number(party_seen_by(guests[1]), "you.place", 1);
    assert_number(party_seen_by(guests[2]), "you.place", 3);
}

TEST(a_cooperative_game_counts_alike_for_all_and_a_skipped_one_for_nobody)
{
    gather(ROUNDS(CLASSIC "," CATCH), 2);
    play(2, (uint32_t[]){90, 1}, (uint32_t[]){60, 60});
    command(host, "'start'");
    command(host, "'skip'");
    assert_number(party_seen_by(host), "result.skipped", true);
    assert_number(party_seen_by(host), "guests.0.points", 60);
}

TEST(with_teams_half_of_the_points_are_the_teams)
{
    gather("'teams':2," ROUNDS(CATCH), 4);
    play(4, (uint32_t[]){1, 2, 3, 4}, (uint32_t[]){20, 73, 47, 100});
    assert_number(party_seen_by(host), "team_points.0", 34);
    assert_number(party_seen_by(host), "team_points.1", 87);
}

TEST(a_world_with_no_clock_is_timed_by_the_party)
{
    gather(ROUNDS("{'world':'breakout','mode':'classic','seconds':5}"), 1);
    begin_round(host);
    assert_text(party_seen_by(host), "phase", "playing");
    rig_run(rig, 5000);
    assert_text(party_seen_by(host), "phase", "results");
}

TEST(hosts_see_every_guest_and_others_the_leaders_and_themselves)
{
    gather(ROUNDS(CATCH), COUNT_OF(guests));
    assert_length(party_seen_by(host), "guests", COUNT_OF(guests));
    const cJSON *party = party_seen_by(guests[0]);
    assert_length(party, "guests", MAX_LEADERS);
    assert_number(party, "you.guest", 1);
    assert_false(cJSON_HasObjectItem(party, "removed") || cJSON_HasObjectItem(party, "runs"));
}

TEST(votes_for_one_game_add_up_and_reorder_one_run_but_not_the_hosts_plan)
{
    gather("'voting':true," ROUNDS(CLASSIC "," CATCH "," FEAST "," FEAST), 3);
    assert_length(party_seen_by(host), "choices", 3);
    for (int i = 0; i < 3; i++)
        peer_send(guests[i], "{'type':'vote','round':%d}", i + 2);
    party_seen_by(host);
    command(host, "'start'");
    const cJSON *party = party_seen_by(host);
    assert_text(party, "plan.0.mode", "feast");
    assert_text(party, "plan.1.mode", "classic");
    assert_text(party, "host_plan.0.mode", "classic");
    command(host, "'end'");
    command(host, "'start'");
    assert_text(party_seen_by(host), "plan.0.mode", "classic");
}

TEST(whoever_comes_at_the_podium_waits_and_playing_again_leaves_out_those_who_have_gone)
{
    gather(ROUNDS(CATCH), 2);
    play_to_the_podium();
    Peer *late = add_guest(rig, "Late");
    assert_number(party_seen_by(late), "you.next_run", true);
    peer_send(guests[0], "{'type':'leave'}");
    const cJSON *podium = party_seen_by(host);
    assert_length(podium, "guests", 2);
    assert_number(podium, "guests.0.points", 100);
    assert_text(podium, "others.0.name", "Late");

    command(host, "'start'");
    const cJSON *party = party_seen_by(host);
    assert_length(party, "guests", 2);
    assert_number(party, "guests.0.guest", 2);
    assert_number(party, "guests.0.points", 0);
    assert_text(party, "runs.0.results_id", json_string(podium, "results_id"));
}

TEST(a_reset_forgets_the_guests_and_removals_and_keeps_the_settings_and_the_runs)
{
    gather("'title':'Maths'," ROUNDS(CATCH), 2);
    play_to_the_podium();
    const char *token = peer_token(guests[0]);
    command(host, "'kick','guest':2");
    command(host, "'lock'");
    command(host, "'reset'");
    const cJSON *party = party_seen_by(host);
    assert_text(welcome_of(guests[0]), "reason", "reset");
    assert_text(party, "phase", "waiting");
    assert_text(party, "title", "Maths");
    assert_number(party, "count", 0);
    assert_number(party, "runs.0.count", 2);
    assert_string_equal(peer_error(join_with(rig, "'token':'%s'", token)), "bad_token");
    assert_number(welcome_of(join_with(rig, "'browser':'1'")), "guest", 3);

    peer_send(host, "{'type':'command','command':'delete','results_id':'%s'}",
              json_string(party, "runs.0.results_id"));
    assert_length(party_seen_by(host), "runs", 0);
}

TEST(a_guest_who_was_away_at_the_start_returns_to_their_own_team_and_colour)
{
    gather("'teams':2," ROUNDS(CATCH), 4);
    const cJSON *before[4];
    for (int i = 0; i < 4; i++)
        before[i] = json_at(party_seen_by(guests[i]), "you");
    peer_hang_up(guests[0]);
    peer_hang_up(guests[2]);
    rig_run(rig, 10000);
    begin_round(host);
    for (int i = 2; i >= 0; i -= 2)
        guests[i] = join_with(rig, "'token':'%s'", peer_token(guests[i]));
    for (int i = 0; i < 4; i++) {
        int seat = (int)json_number(welcome_of(guests[i]), "player");
        assert_number(before[i], "colour", seat);
        assert_number(before[i], "team", world_player(rig_state(rig, "a"), seat)->team);
    }
}

TEST(a_guest_who_is_moved_to_even_the_teams_is_told)
{
    gather("'teams':2," ROUNDS(CATCH), 4);
    peer_send(guests[0], "{'type':'leave'}");
    peer_send(guests[2], "{'type':'leave'}");
    assert_text(welcome_of(guests[3]), "reason", "team");
    assert_number(party_seen_by(guests[3]), "you.team", 0);
    assert_int_equal(peer_count(guests[1], "welcome"), 1);
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, NULL, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(points_follow_places_and_a_tie_is_half),
        RIG_TEST(a_cooperative_game_counts_alike_for_all_and_a_skipped_one_for_nobody),
        RIG_TEST(with_teams_half_of_the_points_are_the_teams),
        RIG_TEST(a_world_with_no_clock_is_timed_by_the_party),
        RIG_TEST(hosts_see_every_guest_and_others_the_leaders_and_themselves),
        RIG_TEST(votes_for_one_game_add_up_and_reorder_one_run_but_not_the_hosts_plan),
        RIG_TEST(
            whoever_comes_at_the_podium_waits_and_playing_again_leaves_out_those_who_have_gone),
        RIG_TEST(a_reset_forgets_the_guests_and_removals_and_keeps_the_settings_and_the_runs),
        RIG_TEST(a_guest_who_was_away_at_the_start_returns_to_their_own_team_and_colour),
        RIG_TEST(a_guest_who_is_moved_to_even_the_teams_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
