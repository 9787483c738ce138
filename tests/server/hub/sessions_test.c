/* What a client may send, when its inputs count, and how long it may keep quiet. */
#include <string.h>

#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define BREAKOUT "'world':'breakout'"

static double held(const Peer *peer, const char *key)
{
    return json_number(json_at(peer->snapshot, "state.players.0.input"), key);
}

TEST(a_bad_message_gets_an_error_that_names_its_fault)
{
    static const char *const CASES[][2] = {
        {"", "not valid JSON"},
        {"{'type':'input'} x", "not valid JSON"},
        {"[1]", "JSON object"},
        {"{'Type':'input'}", "\"type\""},
        {"{'type':'input','move':2}", "\"move\""},
        {"{'type':'input','move':0.5}", "\"move\""},
        {"{'type':'input','target':1e999}", "\"target\""},
        {"{'type':'input','target':'3'}", "\"target\""},
        {"{'type':'input','touch':{'x':1}}", "\"touch\""},
        {"{'type':'input','launch':1}", "\"launch\""},
        {"{'type':'input','move':1,'tick':-1}", "\"tick\""},
        {"{'type':'input','move':1,'tick':121}", "at most 120 ahead"},
        {"{'type':'ping','id':'a'}", "\"id\""},
    };
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_join(rig, "a", BREAKOUT);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        peer_send(peer, "%s", CASES[i][0]);
        assert_int_equal(peer_count(peer, "error"), i + 1);
        assert_string_equal(peer_error(peer), "bad_message");
        const char *message = json_string(peer_last(peer, "error"), "message");
        if (strstr(message, CASES[i][1]) == NULL)
            fail_msg("%s gave: %s", CASES[i][0], message);
    }
    rig_run_ticks(rig, 130);
    assert_int_equal(held(peer, "move"), 0);
    assert_int_equal(peer->close_code, 0);
    rig_destroy(rig);
}

TEST(an_input_counts_from_its_tick_and_a_late_one_from_the_next)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_join(rig, "a", BREAKOUT);
    peer_send(peer, "{'type':'input','move':1,'tick':120}");
    rig_run_ticks(rig, 119);
    assert_int_equal(held(peer, "move"), 0);
    rig_run_ticks(rig, 1);
    assert_int_equal(held(peer, "move"), 1);

    peer_send(peer, "{'type':'input','target':2.001,'tick':117}");
    peer_send(peer, "{'type':'ping','id':5}");
    assert_near(json_number(peer_last(peer, "pong"), "now"), 120, 0.002);
    assert_near(json_number(peer_last(peer, "pong"), "input.early"), -3, 0.002);
    rig_run_ticks(rig, 1);
    assert_near(held(peer, "target"), 2, 0);
    assert_int_equal(held(peer, "move"), 0);
    assert_int_equal(hub_stats(rig->hub).late_inputs, 1);
    rig_destroy(rig);
}

TEST(a_press_counts_even_if_its_release_comes_in_the_same_tick)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_join(rig, "a", BREAKOUT);
    peer_send(peer, "{'type':'input','launch':true}");
    peer_send(peer, "{'type':'input'}");
    rig_run_ticks(rig, 1);
    assert_true(held(peer, "launch"));
    rig_run_ticks(rig, 1);
    assert_false(held(peer, "launch"));
    rig_destroy(rig);
}

TEST(a_burst_is_allowed_and_a_flood_is_closed)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_join(rig, "a", BREAKOUT);
    for (int i = 0; i < 999; i++)
        peer_send(peer, "{'type':'input'}");
    rig_run(rig, 1000);
    for (int i = 0; i < 240; i++)
        peer_send(peer, "{'type':'input'}");
    assert_int_equal(peer->close_code, 0);
    peer_send(peer, "{'type':'input'}");
    assert_string_equal(peer_error(peer), "rate_limited");
    assert_int_equal(peer->close_code, CLOSE_POLICY);
    rig_destroy(rig);
}

TEST(a_connection_has_ten_seconds_to_join)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_open(rig, (SessionDef){.room = "a"});
    rig_run(rig, 9900);
    assert_int_equal(peer->close_code, 0);
    rig_run(rig, 400);
    assert_int_equal(peer->close_code, CLOSE_POLICY);
    assert_int_equal(hub_stats(rig->hub).ticks, 0);
    rig_destroy(rig);
}

TEST(a_silent_peer_and_one_that_takes_nothing_are_dropped_on_time_and_keep_their_seats)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *quiet = rig_join_binary(rig, "a", BREAKOUT);
    Peer *silent = rig_join_binary(rig, "a", "");
    Peer *stalled = rig_join_binary(rig, "a", "");
    silent->deaf = true;
    stalled->backed_up = true;
    rig_run(rig, 14900);
    assert_int_equal(silent->close_code + stalled->close_code, 0);
    rig_run(rig, 500);
    assert_int_equal(rig->refusals[REFUSAL_SILENCE], 1);
    assert_int_equal(rig->refusals[REFUSAL_STALLED_READER], 1);
    assert_int_equal(quiet->close_code, 0);
    assert_false(json_number(peer_last(quiet, "roster"), "players.1.connected"));
    assert_false(json_number(peer_last(quiet, "roster"), "players.2.connected"));
    rig_destroy(rig);
}

TEST(a_frozen_process_carries_on_with_no_burst_and_blames_no_client)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_join_binary(rig, "a", BREAKOUT);
    peer->deaf = true;
    rig_run(rig, 6001);
    rig->now_ms += 20000;
    rig_run(rig, 1001);
    assert_int_equal(peer->decoder->history.tick, 360 + 1 + 60);
    assert_int_equal(peer->close_code, 0);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_message_gets_an_error_that_names_its_fault),
        cmocka_unit_test(an_input_counts_from_its_tick_and_a_late_one_from_the_next),
        cmocka_unit_test(a_press_counts_even_if_its_release_comes_in_the_same_tick),
        cmocka_unit_test(a_burst_is_allowed_and_a_flood_is_closed),
        cmocka_unit_test(a_connection_has_ten_seconds_to_join),
        cmocka_unit_test(
            a_silent_peer_and_one_that_takes_nothing_are_dropped_on_time_and_keep_their_seats),
        cmocka_unit_test(a_frozen_process_carries_on_with_no_burst_and_blames_no_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
