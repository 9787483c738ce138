/* Who gets which ticks, at ease and under overload. */
#include <stdio.h>

#include "common/state.h"
#include "server/cluster/directory.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define BUSY_BOARD "'world':'breakout','options':{'bots':3}"
#define WATCH "'role':'spectator'"

static void assert_current(const Peer *peer)
{
    const History *ours = &peer->decoder->history;
    const History *theirs = audience_history(hub_audience(hub_find_room(peer->rig->hub, "a")));
    assert_int_equal(ours->tick, theirs->tick);
    assert_null(state_difference(ours->fields, history_state(ours), history_state(theirs)));
}

static void assert_missed_nothing(const Peer *peer, int64_t most_behind)
{
    assert_int_equal(peer->keyframes, 1);
    int64_t tick = audience_history(hub_audience(hub_find_room(peer->rig->hub, "a")))->tick;
    assert_in_range(tick - peer->decoder->history.tick, 0, most_behind);
}

TEST(every_rate_is_kept_and_binary_still_brings_every_tick)
{
    static const int RATES[] = {1, 7, 10, 25, 45, 60};
    Rig *rig = rig_create(DEFAULT_LIMITS);
    for (size_t i = 0; i < 2 * COUNT_OF(RATES); i++) {
        char keys[128];
        snprintf(keys, sizeof keys, BUSY_BOARD ",'role':'%s','rate':%d",
                 i % 2 ? "player" : "spectator", RATES[i / 2]);
        rig_join_binary(rig, "a", keys);
    }
    rig_run_ticks(rig, 600);
    for (size_t i = 0; i < rig->peer_count; i++) {
        int rate = RATES[i / 2];
        assert_in_range(rig->peers[i].messages, 10 * rate, 10 * rate + 1);
        assert_missed_nothing(&rig->peers[i], 60 / rate);
    }
    rig_destroy(rig);
}

TEST(a_sixth_of_a_crowd_is_served_in_each_tick)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    for (int i = 0; i < 60; i++)
        rig_join_binary(rig, "a", BUSY_BOARD "," WATCH);
    rig_run_ticks(rig, 7);
    for (int tick = 0; tick < 12; tick++) {
        uint64_t before = hub_stats(rig->hub).snapshot_messages;
        rig_run_ticks(rig, 1);
        assert_int_equal(hub_stats(rig->hub).snapshot_messages - before, 10);
    }
    rig_destroy(rig);
}

TEST(a_reader_that_stalls_is_skipped_and_resumes_at_the_present)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *steady = rig_join_binary(rig, "a", BUSY_BOARD);
    Peer *slow = rig_join_binary(rig, "a", "");
    rig_run_ticks(rig, 300);
    slow->backed_up = true;
    rig_run_ticks(rig, 600);
    slow->backed_up = false;
    rig_run_ticks(rig, 1);
    assert_current(slow);
    assert_int_equal(slow->deltas, 299);
    rig_run_ticks(rig, 100);
    assert_current(slow);
    assert_missed_nothing(steady, 0);
    rig_destroy(rig);
}

TEST(a_growing_audience_is_announced_once_a_second_at_most)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *player = rig_join_binary(rig, "a", BUSY_BOARD);
    for (int i = 0; i < 180; i++) {
        rig_join_binary(rig, "a", WATCH);
        rig_run_ticks(rig, 1);
    }
    rig_run_ticks(rig, 120);
    assert_int_equal(peer_count(player, "roster"), 4);
    assert_int_equal(json_number(peer_last(player, "roster"), "spectators"), 180);
    rig_destroy(rig);
}

TEST(work_does_not_stretch_the_period)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *player = rig_join_binary(rig, "a", BUSY_BOARD);
    rig->send_cost_ms = 11;
    rig_run(rig, 60001);
    assert_int_equal(player->messages, 3600);
    rig_destroy(rig);
}

TEST(overload_costs_spectators_first_then_players_then_newcomers_and_passes)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *player = rig_join_binary(rig, "a", BUSY_BOARD);
    for (int i = 0; i < 7; i++)
        rig_join_binary(rig, "a", "");
    for (int i = 0; i < 600; i++)
        rig_join_binary(rig, "a", WATCH);
    rig_run_ticks(rig, 10);

    rig->send_cost_ms = 0.2;
    rig_run_ticks(rig, 230);
    assert_int_equal(hub_stats(rig->hub).spectator_stretch, 2);
    assert_int_equal(player->messages, 240);
    for (size_t i = 0; i < rig->peer_count; i++)
        assert_missed_nothing(&rig->peers[i], 30);

    rig->send_cost_ms = 0.6;
    double start_ms = rig->now_ms;
    rig_run_ticks(rig, 300);
    assert_near(rig->now_ms - start_ms, 5000, 50);
    assert_int_equal(hub_stats(rig->hub).player_stride, 3);
    assert_missed_nothing(player, 6);
    const char *const STRANGERS[] = {WATCH, WATCH ",'token':'made up'", WATCH ",'host_token':'x'",
                                     "'host_token':'x'", "'token':'made up','browser':'new'"};
    for (size_t i = 0; i < COUNT_OF(STRANGERS); i++)
        assert_string_equal(peer_error(rig_join(rig, "a", STRANGERS[i])), "server_full");
    Peer *back = rig_open(rig, (SessionDef){.room = "a", .binary = true});
    peer_send(back, "{'type':'join','token':'%s'}",
              json_string(peer_last(player, "welcome"), "token"));
    assert_non_null(peer_last(back, "welcome"));

    rig->send_cost_ms = 0.01;
    rig_run_ticks(rig, 300);
    HubStats stats = hub_stats(rig->hub);
    assert_int_equal(stats.spectator_stretch * stats.player_stride, 1);
    assert_false(stats.refusing);
    rig_destroy(rig);
}

static void *open_tunnel(void *opened, Session *session __attribute__((unused)))
{
    ++*(int *)opened;
    return opened;
}

static void send_nowhere(void *tunnel __attribute__((unused)),
                         Bytes message __attribute__((unused)),
                         bool is_text __attribute__((unused)))
{
}

static void ignore(void *context __attribute__((unused)))
{
}

TEST(an_overloaded_mirror_takes_no_new_player_but_one_with_a_token)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join_binary(rig, "a", BUSY_BOARD);
    rig->directory = directory_create(rig->hub, &(DirectoryDef){.open_tunnel = open_tunnel,
                                                                .send_to_owner = send_nowhere,
                                                                .close_tunnel = ignore,
                                                                .mirror_closed = ignore});
    rig->send_cost_ms = 60;
    rig_run(rig, 5000);
    assert_true(hub_stats(rig->hub).refusing);

    int tunnels = 0;
    mirror_open(rig->directory, "far", &tunnels, rig->now_ms);
    assert_string_equal(peer_error(rig_join(rig, "far", "")), "server_full");
    assert_int_equal(tunnels, 0);
    rig_join(rig, "far", "'token':'kept'");
    assert_int_equal(tunnels, 1);
    rig_destroy(rig);
}

TEST(an_announcement_that_is_repeated_reaches_only_those_who_are_new)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *early = rig_join(rig, "a", BUSY_BOARD "," WATCH);
    Audience *audience = hub_audience(hub_find_room(rig->hub, "a"));
    Bytes first = bytes_of_string("{\"type\":\"result\",\"replay\":\"1\"}");
    audience_announce(audience, first);
    Peer *late = rig_join(rig, "a", "");
    audience_announce(audience, first);
    assert_int_equal(peer_count(early, "result"), 1);
    assert_int_equal(peer_count(late, "result"), 1);

    audience_announce(audience, bytes_of_string("{\"type\":\"result\",\"replay\":\"2\"}"));
    assert_int_equal(peer_count(early, "result"), 2);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rate_is_kept_and_binary_still_brings_every_tick),
        cmocka_unit_test(a_sixth_of_a_crowd_is_served_in_each_tick),
        cmocka_unit_test(a_reader_that_stalls_is_skipped_and_resumes_at_the_present),
        cmocka_unit_test(a_growing_audience_is_announced_once_a_second_at_most),
        cmocka_unit_test(work_does_not_stretch_the_period),
        cmocka_unit_test(overload_costs_spectators_first_then_players_then_newcomers_and_passes),
        cmocka_unit_test(an_overloaded_mirror_takes_no_new_player_but_one_with_a_token),
        cmocka_unit_test(an_announcement_that_is_repeated_reaches_only_those_who_are_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
