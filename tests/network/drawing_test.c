/* Even motion at any frame rate, for players and spectators, and what follows a pause in it. */
#include <math.h>

#include "proto/finals.h"
#include "tests/network/fixture.h"

/* Compares how far the first ball is drawn to move with how far it flies in that time. */
typedef struct Speedometer {
    Vec2 position;
    double at_ms;
    int64_t straight_since_tick;
    uint32_t draws;
    uint32_t frames, uneven_frames;
    double share_sum;
} Speedometer;

static void measure(void *context, Peer *peer)
{
    Speedometer *meter = context;
    const Frame *frame = peer->frame;
    const Breakout *game = frame->view.state;
    if (frame->scene == NULL || game->ball_count == 0)
        return;
    const Body *ball = &frame->view.bodies->bodies[game->paddle_count];
    if (ball->trail == 0 || game->balls[0].draws != meter->draws)
        meter->straight_since_tick = frame->tick;
    if (frame->tick > meter->straight_since_tick + 4) {
        double ticks = (peer_now(peer) - meter->at_ms) * TICKS_PER_SECOND / 1000;
        double share =
            vec2_distance(ball->position, meter->position) / (ticks * breakout_tick_distance(game));
        meter->frames++;
        meter->share_sum += share;
        meter->uneven_frames += fabs(share - 1) > 0.0501;
    }
    meter->position = ball->position;
    meter->at_ms = peer_now(peer);
    meter->draws = game->balls[0].draws;
}

static void assert_even(const Speedometer *meter)
{
    assert_true(meter->frames > 100);
    assert_near(meter->share_sum / meter->frames, 1, 0.005);
    assert_near((double)meter->uneven_frames / meter->frames, 0, 0.002);
}

static Peer *watch(Network *network, Line line, double frames_per_second, Speedometer *meter)
{
    return join_with(network, (PeerDef){.client.watch = true,
                                        .line = line,
                                        .frames_per_second = frames_per_second,
                                        .on_frame = measure,
                                        .context = meter});
}

static void seat_a_bot(Network *network)
{
    client_use_bot(join_with(network, (PeerDef){.headless = true})->client, SKILL_HARD);
}

/* A spectator is shown final ticks alone. */
static int64_t ticks_behind(const Peer *peer)
{
    int64_t newest = peer->network->tick - (peer->frame->me == NO_PLAYER ? MAX_OPEN_TICKS : 0);
    return newest - peer->frame->tick;
}

TEST(at_30_60_and_144_frames_a_second_the_ball_is_as_fast_and_as_smooth)
{
    const double rates[] = {30, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Network *network = network_create(&(NetworkDef){.seed = 1});
        Speedometer playing = {0};
        Speedometer watching = {0};
        PeerDef def = {.frames_per_second = rates[i], .on_frame = measure, .context = &playing};
        client_use_bot(join_with(network, def)->client, SKILL_HARD);
        watch(network, TYPICAL_LINE, rates[i], &watching);
        network_run(network, 12000);
        assert_even(&playing);
        assert_even(&watching);
        network_destroy(network);
    }
}

NETWORK_TEST(a_spectators_buffer_grows_with_the_jitter_and_shrinks_again)
{
    seat_a_bot(network);
    Speedometer meter = {0};
    Peer *peer = watch(network, (Line){.delay_ms = 80}, 60, &meter);
    network_run(network, 4000);
    assert_in_range(ticks_behind(peer), 8, 11); /* the line's five, and a bundle's six */

    peer->def.line.jitter_ms = 70;
    network_run(network, 5000);
    meter = (Speedometer){0};
    network_run(network, 8000);
    assert_even(&meter);
    assert_in_range(ticks_behind(peer), 13, 18);

    peer->def.line.jitter_ms = 0;
    network_run(network, 6000);
    assert_in_range(ticks_behind(peer), 8, 11);
}

NETWORK_TEST(a_stall_does_not_leave_a_spectator_behind)
{
    seat_a_bot(network);
    Peer *peer = watch(network, (Line){.delay_ms = 80}, 60, &(Speedometer){0});
    network_run(network, 4000);
    peer_stall(peer, 1200);
    network_run(network, 1400);
    assert_in_range(ticks_behind(peer), 8, 11);
}

NETWORK_TEST(a_spectator_costs_the_server_almost_no_messages)
{
    Peer *peer = join_with(network, (PeerDef){.client.watch = true, .frames_per_second = 5});
    network_run(network, 60000);
    assert_in_range(peer->messages_sent, 2, 6);
    assert_near(peer->frame->round_trip_ms, 150, 60);
}

NETWORK_TEST(a_slow_start_is_soon_gone_from_a_spectators_round_trip)
{
    Peer *peer = join_with(network, (PeerDef){.client.watch = true, .line = {.delay_ms = 60}});
    network_run(network, 1000);
    assert_near(peer->frame->round_trip_ms, 120, 10);
    peer->def.line.delay_ms = 5;
    network_run(network, 2000);
    assert_near(peer->frame->round_trip_ms, 10, 5);
}

NETWORK_TEST(after_minutes_in_a_hidden_tab_the_present_shows_at_once_and_in_silence)
{
    Peer *peers[] = {join_with(network, (PeerDef){.client.options = "{\"bots\":1}"}),
                     join_with(network, (PeerDef){.client.watch = true})};
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        peer_suspend(peers[i], 120000);
    network_run(network, 120000.001);
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        assert_int_equal(peers[i]->frame->link, LINK_LIVE);
        assert_near((double)ticks_behind(peers[i]), 0, 16);
        assert_int_equal(peers[i]->frame->tone_count, 0);
    }
    network_run(network, 5000);
    assert_int_equal(peers[0]->opens + peers[1]->opens, 2);
    assert_true(peer_holds_server_state(peers[1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_30_60_and_144_frames_a_second_the_ball_is_as_fast_and_as_smooth),
        NETWORK_CASE(a_spectators_buffer_grows_with_the_jitter_and_shrinks_again),
        NETWORK_CASE(a_stall_does_not_leave_a_spectator_behind),
        NETWORK_CASE(a_spectator_costs_the_server_almost_no_messages),
        NETWORK_CASE(a_slow_start_is_soon_gone_from_a_spectators_round_trip),
        NETWORK_CASE(after_minutes_in_a_hidden_tab_the_present_shows_at_once_and_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
