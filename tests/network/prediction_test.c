/* What a player sees: the clock, corrections, and what waits for the server's word. */
#include <math.h>

#include "common/state.h"
#include "proto/finals.h"
#include "tests/network/fixture.h"

static int64_t lead(const Peer *peer)
{
    return peer->frame->tick - peer->frame->room_tick;
}

static double mean_lead(Peer *peer)
{
    double sum = 0;
    for (int i = 0; i < 100; i++) {
        network_run(peer->network, 10);
        sum += peer->lead_ticks;
    }
    return sum / 100;
}

/* Turns round every few ticks, so that any input that is late shows. */
static void weave(void *context, Peer *peer)
{
    (void)context;
    bool left = (int64_t)(peer->network->now_ms / 70) % 2 == 0;
    client_key(peer->client, KEY_LEFT, 0, left);
    client_key(peer->client, KEY_RIGHT, 0, !left);
}

/* Compares each state, as it was first drawn, with what the server came to. */
typedef struct Forecasts {
    bool whole;       /* or only the player's own paddle, for teammates cannot be foreseen */
    int64_t patience; /* ticks that the server gets to correct itself */
    int64_t newest_tick;
    uint64_t prints[STATES_KEPT];
    double drawn_ms[STATES_KEPT]; /* 0 once checked */
    double last_wrong_ms;
} Forecasts;

static uint64_t fingerprint(const Forecasts *forecasts, const void *state, int me)
{
    if (forecasts->whole)
        return state_hash(BREAKOUT_WORLD.fields, state);
    const BreakoutPaddle *paddle = breakout_paddle_of(state, me);
    return paddle != NULL ? (uint64_t)(paddle->x * 1e12) : 0;
}

static void check_forecasts(void *context, Peer *peer)
{
    Forecasts *forecasts = context;
    const Frame *frame = peer->frame;
    weave(NULL, peer);
    if (frame->scene == NULL || frame->tick <= forecasts->newest_tick)
        return;
    forecasts->newest_tick = frame->tick;
    forecasts->prints[frame->tick % STATES_KEPT] =
        fingerprint(forecasts, frame->view.state, frame->me);
    forecasts->drawn_ms[frame->tick % STATES_KEPT] = peer->network->now_ms;

    for (int64_t tick = frame->tick - 60; tick <= peer->network->tick - forecasts->patience;
         tick++) {
        const void *truth = network_state(peer->network, tick);
        double *drawn_ms = truth != NULL ? &forecasts->drawn_ms[tick % STATES_KEPT] : NULL;
        if (drawn_ms == NULL || *drawn_ms == 0)
            continue;
        if (fingerprint(forecasts, truth, frame->me) != forecasts->prints[tick % STATES_KEPT])
            forecasts->last_wrong_ms = *drawn_ms;
        *drawn_ms = 0;
    }
}

NETWORK_TEST(the_paddle_answers_in_the_next_frame)
{
    Peer *peer = join(network);
    network_run(network, 2000);
    int slow = 0;
    for (int press = 0; press < 40; press++) {
        Key key = press % 2 == 0 ? KEY_LEFT : KEY_RIGHT;
        double before = drawn_paddle(peer, 0);
        client_key(peer->client, key, 0, true);
        int frames = 0;
        for (; drawn_paddle(peer, 0) == before && frames < 9; frames++)
            network_run(network, peer->next_frame_ms - network->now_ms + 1e-6);
        assert_in_range(frames, 1, 2); /* two, if the first frame fell within the same tick */
        slow += frames == 2;
        client_key(peer->client, key, 0, false);
        network_run(network, 50);
    }
    assert_in_range(slow, 0, 4);
}

static void assert_recovers_from_a_stall(Peer *peer, const Forecasts *forecasts)
{
    Network *network = peer->network;
    double usual_lead = mean_lead(peer);
    double began_ms = network->now_ms;
    peer_stall(peer, 300);
    network_run(network, 1300);
    /* A delayed sample still counts if it is inside the fence, which lies about 3 ticks out. */
    assert_near(mean_lead(peer), usual_lead, 4);
    assert_true(forecasts->last_wrong_ms > began_ms);
    assert_near(forecasts->last_wrong_ms - (began_ms + 300), 0, 1000);
    network_run(network, 2345);
    /* With no stall too, the jitter takes the lead anywhere from 11.5 to 13. */
    assert_near(mean_lead(peer), usual_lead, 1.5);
}

TEST(after_a_stall_of_300_ms_a_lone_players_whole_state_is_right_within_a_second)
{
    int stalls = 0;
    for (uint32_t seed = 1; stalls < 4 && seed <= 4; seed++) {
        Network *network = network_create(&(NetworkDef){.seed = seed});
        Forecasts forecasts = {.whole = true};
        Peer *peer =
            join_with(network, (PeerDef){.on_frame = check_forecasts, .context = &forecasts});
        network_run(network, 3000);
        /* The server holds a game that is out of lives, which nobody can predict. */
        for (; server_game(network)->lives > 1 && stalls < 4; stalls++)
            assert_recovers_from_a_stall(peer, &forecasts);
        network_destroy(network);
    }
    assert_int_equal(stalls, 4);
}

NETWORK_TEST(so_is_the_own_paddle_of_each_of_four_players)
{
    const double rates[] = {30, 60, 144, 60};
    Forecasts forecasts[COUNT_OF(rates)] = {0};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        join_with(network, (PeerDef){.frames_per_second = rates[i],
                                     .drift_ppm = i % 2 == 0 ? 200 : -200,
                                     .on_frame = check_forecasts,
                                     .context = &forecasts[i]});
    network_run(network, 3000);
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        assert_recovers_from_a_stall(&network->peers[i], &forecasts[i]);
}

/* Snapshots keep coming meanwhile, and they lack the inputs. */
NETWORK_TEST(inputs_that_are_held_up_and_then_forgiven_never_pull_the_paddle_back)
{
    Forecasts forecasts = {.patience = MAX_OPEN_TICKS};
    Peer *peer = join_with(network, (PeerDef){.on_frame = check_forecasts, .context = &forecasts});
    network_run(network, 4000);
    forecasts.last_wrong_ms = 0;
    for (int delay = 0; delay < 5; delay++) {
        peer->connection->up.held_until_ms = network->now_ms + 200;
        network_run(network, 2030);
    }
    assert_true(hub_stats(network->hub).forgiven_inputs >= 5);
    assert_near(forecasts.last_wrong_ms, 0, 0);
}

static double late_share_over(Network *network, double duration_ms)
{
    HubStats before = hub_stats(network->hub);
    network_run(network, duration_ms);
    HubStats after = hub_stats(network->hub);
    assert_true(after.inputs > before.inputs);
    return (double)(after.late_inputs - before.late_inputs) /
           (double)(after.inputs - before.inputs);
}

NETWORK_TEST(the_margin_follows_the_jitter_up_and_down)
{
    /* A frame that falls on the very edge of a tick could be counted to either side of it. */
    network_run(network, 6);
    Peer *peer = join_with(
        network,
        (PeerDef){.line = {.delay_ms = 75, .jitter_ms = 0}, .on_frame = weave, .headless = true});
    network_run(network, 4000);
    double steady_lead = mean_lead(peer);
    assert_near(steady_lead, 10.25, 0.5);

    peer->def.line.jitter_ms = 50;
    network_run(network, 3000);
    assert_near(late_share_over(network, 15000), 0, 0.005);
    assert_true(mean_lead(peer) > steady_lead + 3);

    peer->def.line.jitter_ms = 0;
    network_run(network, 5000);
    assert_near(mean_lead(peer), steady_lead, 0.5);
}

NETWORK_TEST(the_clock_follows_a_change_of_route)
{
    Peer *peer = join_with(
        network,
        (PeerDef){.line = {.delay_ms = 10, .jitter_ms = 2}, .on_frame = weave, .headless = true});
    network_run(network, 4000);
    assert_near(peer->frame->round_trip_ms, 20, 4);
    peer->def.line.delay_ms = 170;
    network_run(network, 1500);
    assert_near(late_share_over(network, 5000), 0, 0);
    assert_near(peer->frame->round_trip_ms, 340, 20);

    peer->def.line.delay_ms = 10;
    network_run(network, 1500);
    assert_near(mean_lead(peer), 2.5, 1);
}

NETWORK_TEST(the_clock_recovers_from_a_server_that_was_frozen)
{
    Peer *peer = join_with(network, (PeerDef){.on_frame = weave, .headless = true});
    network_run(network, 3000);
    network_freeze_server(network, 2000);
    network_run(network, 3500);
    assert_near(mean_lead(peer), 12.5, 2);
    assert_near(late_share_over(network, 5000), 0, 0.02);
    assert_int_equal(peer->opens, 1);
}

NETWORK_TEST(prediction_stops_36_ticks_past_the_newest_snapshot)
{
    Peer *peer = join(network);
    peer_stall(peer, 2500);
    network_run(network, 2400);
    assert_int_equal(lead(peer), 36);
    network_run(network, 600);
    assert_in_range(lead(peer), 8, 18 + MAX_QUIET_TICKS);
    assert_int_equal(peer->opens, 1);
}

NETWORK_TEST(on_a_line_too_slow_for_that_inputs_are_still_in_time)
{
    Peer *peer = join_with(
        network, (PeerDef){.line = {.delay_ms = 350, .jitter_ms = 20}, .on_frame = weave});
    network_run(network, 3000);
    assert_near(late_share_over(network, 3000), 0, 0);
    assert_int_equal(lead(peer), 36);
}

TEST(a_host_that_allows_almost_no_lead_does_not_stop_the_paddle)
{
    Limits limits = DEFAULT_LIMITS;
    limits.input_lead_ticks = 1;
    Network *network = network_create(&(NetworkDef){.seed = 1, .limits = &limits});
    Peer *peer = join(network);
    for (int press = 0; press < 20; press++) {
        client_key(peer->client, KEY_LEFT, 0, press % 2 == 0);
        run_until(network, network_now(network)->players[0].input.move == press % 2 - 1, 400);
        network_run(network, 500);
    }
    network_destroy(network);
}

NETWORK_TEST(a_key_that_is_held_within_a_stall_moves_the_paddle_as_it_was_seen_to)
{
    Peer *peer = join(network);
    Peer *spectator = join_with(network, (PeerDef){.client.watch = true});
    run_until(network, server_game(network)->phase == BREAKOUT_PLAYING, 4000);
    double start = server_game(network)->paddles[0].x;
    peer_stall(peer, 280);
    client_key(peer->client, KEY_LEFT, 0, true);
    network_run(network, 100);
    client_key(peer->client, KEY_LEFT, 0, false);
    network_run(network, 50);
    double seen = breakout_paddle_of(peer->frame->view.state, 0)->x;
    assert_true(seen < start - 4 * breakout_tick_distance(server_game(network)));
    for (int i = 0; i < 50; i++) {
        network_run(network, 17);
        assert_true(peer_holds_server_state(peer) && peer_holds_server_state(spectator));
    }
    assert_near(server_game(network)->paddles[0].x, seen, 0);
}

typedef struct Follower {
    double x, largest_move;
} Follower;

static void follow_second_paddle(void *context, Peer *peer)
{
    Follower *follower = context;
    if (peer->frame->standing_count < 2 || peer->frame->view.bodies->count < 4)
        return;
    follower->largest_move =
        fmax(follower->largest_move, fabs(drawn_paddle(peer, 1) - follower->x));
    follower->x = drawn_paddle(peer, 1);
}

NETWORK_TEST(a_teammates_surprise_is_faded_in_over_about_100_ms)
{
    Follower follower = {0};
    Peer *viewer = join_with(network, (PeerDef){.client.all_in_present = true,
                                                .line = {.delay_ms = 75, .jitter_ms = 0},
                                                .frames_per_second = 144,
                                                .on_frame = follow_second_paddle,
                                                .context = &follower});
    Peer *teammate = join(network);
    network_run(network, 1500);
    follower.largest_move = 0;
    double start = follower.x;
    double step = breakout_tick_distance(server_game(network));

    client_key(teammate->client, KEY_LEFT, 0, true);
    run_until(network, follower.x != start, 500);
    double correction = start - breakout_paddle_of(viewer->frame->view.state, 1)->x;
    assert_true(correction > 8 * step);
    network_run(network, 100);
    double left_over = follower.x - breakout_paddle_of(viewer->frame->view.state, 1)->x;
    assert_near(left_over, 0, step + 0.05 * correction);
    assert_near(follower.largest_move, 0, 0.2 * correction);
}

NETWORK_TEST(drawn_late_a_teammates_paddle_moves_no_faster_than_it_can)
{
    Follower follower = {0};
    join_with(
        network,
        (PeerDef){.line = TYPICAL_LINE, .on_frame = follow_second_paddle, .context = &follower});
    Peer *teammate = join(network);
    network_run(network, 2500);
    follower.largest_move = 0;
    client_key(teammate->client, KEY_LEFT, 0, true);
    network_run(network, 200);
    client_key(teammate->client, KEY_LEFT, 0, false);
    network_run(network, 600);
    const Breakout *game = server_game(network);
    assert_near(follower.largest_move / breakout_tick_distance(game), 1, 0.15);
    assert_near(follower.x, breakout_paddle_of(game, 1)->x, 1e-4);
}

typedef struct Audit {
    uint32_t tones, early_words;
    uint32_t events; /* in the server's own steps */
    int64_t counted_tick;
    bool predicted_a_loss;
} Audit;

static void audit_frame(void *context, Peer *peer)
{
    Audit *audit = context;
    const Frame *frame = peer->frame;
    const Breakout *truth = network_state(peer->network, frame->confirmed_tick);
    if (frame->scene == NULL || truth == NULL)
        return;
    client_key(peer->client, KEY_LAUNCH, 0, frame->tick % 300 == 0); /* so as not to be away */
    audit->tones += frame->tone_count;
    audit->predicted_a_loss |= ((const Breakout *)frame->view.state)->lives < truth->lives;
    audit->early_words += frame->status.lives != truth->lives ||
                          frame->standings[0].score != truth->base.players[0].score ||
                          frame->status.results != breakout_shows_result(truth);
    while (audit->counted_tick > 0 && audit->counted_tick < frame->confirmed_tick) {
        EventList list = {0};
        frame->scene->events(network_state(peer->network, audit->counted_tick),
                             network_state(peer->network, audit->counted_tick + 1), 0, &list);
        audit->events += list.count;
        audit->counted_tick++;
    }
}

NETWORK_TEST(each_sound_plays_once_and_lives_and_scores_wait_for_the_server)
{
    Audit audit = {0};
    Peer *peer = join_with(network, (PeerDef){.on_frame = audit_frame, .context = &audit});
    client_key(peer->client, KEY_LEFT, 0, true);
    network_run(network, 400); /* between two beeps of the countdown */
    audit = (Audit){.counted_tick = peer->frame->confirmed_tick};
    run_until(network, peer->frame->status.results, 120000);
    network_run(network, 1000);

    assert_true(audit.predicted_a_loss);
    assert_int_equal(audit.early_words, 0);
    assert_true(audit.events > 20);
    assert_int_equal(audit.tones, audit.events);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(the_paddle_answers_in_the_next_frame),
        cmocka_unit_test(
            after_a_stall_of_300_ms_a_lone_players_whole_state_is_right_within_a_second),
        NETWORK_CASE(so_is_the_own_paddle_of_each_of_four_players),
        NETWORK_CASE(inputs_that_are_held_up_and_then_forgiven_never_pull_the_paddle_back),
        NETWORK_CASE(the_margin_follows_the_jitter_up_and_down),
        NETWORK_CASE(the_clock_follows_a_change_of_route),
        NETWORK_CASE(the_clock_recovers_from_a_server_that_was_frozen),
        NETWORK_CASE(prediction_stops_36_ticks_past_the_newest_snapshot),
        NETWORK_CASE(on_a_line_too_slow_for_that_inputs_are_still_in_time),
        cmocka_unit_test(a_host_that_allows_almost_no_lead_does_not_stop_the_paddle),
        NETWORK_CASE(a_key_that_is_held_within_a_stall_moves_the_paddle_as_it_was_seen_to),
        NETWORK_CASE(a_teammates_surprise_is_faded_in_over_about_100_ms),
        NETWORK_CASE(drawn_late_a_teammates_paddle_moves_no_faster_than_it_can),
        NETWORK_CASE(each_sound_plays_once_and_lives_and_scores_wait_for_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
