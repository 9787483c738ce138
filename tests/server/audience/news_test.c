/* A player who asks for `news` gets every tick, and at once only what it could not predict. */
#include "common/worlds/breakout/classic/breakout.h"
#include "proto/finals.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define ASKS "'world':'breakout','news':true,'options':{'seed':1}"

static Rig *rig;

static int set_up(void **fixture)
{
    (void)fixture;
    rig = rig_create(DEFAULT_LIMITS);
    return 0;
}

static int tear_down(void **fixture)
{
    (void)fixture;
    rig_destroy(rig);
    return 0;
}

static RoomImage room(void)
{
    return room_image(hub_find_room(rig->hub, "a"));
}

static int64_t ticks_behind(const Peer *peer)
{
    return room().tick - peer->decoder->history.tick;
}

/* To a tick in which it got a message, so that it is owed none for a while. */
static void run_until_served(const Peer *peer)
{
    rig_run_ticks(rig, 10);
    while (ticks_behind(peer) > 0)
        rig_run_ticks(rig, 1);
}

static void send_move(Peer *peer, int move, int64_t ticks_ahead)
{
    long long tick = room().tick + ticks_ahead;
    peer_send(peer, "{'type':'input','move':%d,'tick':%lld}", move, tick);
}

TEST(a_lone_player_gets_every_tick_and_each_score_and_life_as_soon_as_it_is_final)
{
    Peer *ada = rig_join_binary(rig, "a", ASKS);
    Peer *spectator = rig_join_binary(rig, "a", ASKS ",'role':'spectator','rate':60");
    run_until_served(ada);
    const Breakout *game = room().state;
    uint32_t messages = ada->messages, deltas = ada->deltas, changes = 0, recent = 0;
    int64_t first_tick = room().tick;
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        uint32_t score = game->base.players[0].score, lives = game->lives;
        if (tick % 3 == 0)
            send_move(ada, tick % 2 - 1, 2);
        rig_run_ticks(rig, 1);
        bool changed = game->base.players[0].score != score || game->lives != lives;
        changes += changed;
        recent = recent << 1 | changed;
        assert_in_range(ticks_behind(ada), 0,
                        recent >> MAX_OPEN_TICKS & 1 ? 0 : MAX_QUIET_TICKS - 1);
        assert_int_equal(ticks_behind(spectator), 0);
    }
    assert_true(changes >= 5);
    assert_int_equal(ada->deltas - deltas, ada->decoder->history.tick - first_tick);
    assert_in_range(ada->messages - messages, 200, 230);
}

TEST(anothers_input_is_news_and_ones_own_is_none)
{
    Peer *ada = rig_join_binary(rig, "a", ASKS);
    Peer *bob = rig_join_binary(rig, "a", ASKS);
    Peer *released = rig_join_binary(rig, "a", "'world':'breakout'");
    run_until_served(ada);
    send_move(bob, 1, 2);
    rig_run_ticks(rig, 1);
    assert_int_equal(ticks_behind(ada), 1);
    assert_int_equal(ticks_behind(released), 0);
    rig_run_ticks(rig, 1);
    assert_int_equal(ticks_behind(ada), 0);
    assert_int_equal(ticks_behind(bob), 2);
}

TEST(ones_own_input_is_news_if_it_came_late)
{
    Peer *ada = rig_join_binary(rig, "a", ASKS);
    run_until_served(ada);
    send_move(ada, 1, -2);
    rig_run_ticks(rig, 1);
    assert_int_equal(ticks_behind(ada), 0);
}

TEST(coming_and_dropping_out_are_news)
{
    Peer *ada = rig_join_binary(rig, "a", ASKS);
    run_until_served(ada);
    Peer *bob = rig_join_binary(rig, "a", ASKS);
    rig_run_ticks(rig, 1);
    assert_int_equal(ticks_behind(ada) + ticks_behind(bob), 0);
    run_until_served(ada);
    peer_hang_up(bob);
    rig_run_ticks(rig, 1);
    assert_int_equal(ticks_behind(ada), 0);
}

TEST(a_pong_that_may_ride_costs_no_message_and_says_how_long_it_waited)
{
    Peer *ada = rig_join_binary(rig, "a", ASKS);
    rig_run_ticks(rig, 2 * MAX_OPEN_TICKS);
    run_until_served(ada);
    uint32_t messages = ada->messages;
    double tick = (double)room().tick, sent_ms = rig->now_ms;
    send_move(ada, 1, 2);
    peer_send(ada, "{'type':'ping','id':7,'ride':true}");
    rig_run_ticks(rig, MAX_QUIET_TICKS - 1);
    assert_int_equal(peer_count(ada, "pong"), 0);
    rig_run_ticks(rig, 1);
    assert_int_equal(ada->messages, messages + 1);
    const cJSON *pong = peer_last(ada, "pong");
    assert_int_equal(json_number(pong, "id"), 7);
    assert_near(json_number(pong, "now"), tick + 0.5, 0.5);
    assert_near(json_number(pong, "held"), rig->now_ms - sent_ms, 1);
    assert_near(json_number(pong, "input.early"), tick + 2 - json_number(pong, "now"), 0.002);
}

TEST(any_other_pong_comes_at_once)
{
    Peer *ada = rig_join_binary(rig, "a", ASKS);
    Peer *others[] = {rig_join(rig, "a", ASKS), rig_join_binary(rig, "a", ASKS ",'rate':1"),
                      rig_join_binary(rig, "a", ASKS ",'role':'spectator'"),
                      rig_open(rig, (SessionDef){.room = "a", .binary = true}), ada};
    run_until_served(ada);
    send_move(ada, 1, -2);
    peer_send(ada, "{'type':'ping','id':1}");
    assert_near(json_number(peer_last(ada, "pong"), "input.early"), -2.5, 0.5);
    peer_send(ada, "{'type':'ping','id':2,'ride':true}");
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        peer_send(others[i], "{'type':'ping','id':3,'ride':true}");
        assert_int_equal(json_number(peer_last(others[i], "pong"), "id"), 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_lone_player_gets_every_tick_and_each_score_and_life_as_soon_as_it_is_final, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(anothers_input_is_news_and_ones_own_is_none, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(ones_own_input_is_news_if_it_came_late, set_up, tear_down),
        cmocka_unit_test_setup_teardown(coming_and_dropping_out_are_news, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_pong_that_may_ride_costs_no_message_and_says_how_long_it_waited, set_up, tear_down),
        cmocka_unit_test_setup_teardown(any_other_pong_comes_at_once, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
