/* Rules that play would survive the loss of, only to be wrong or slow now and then. */
#include "tests/network/fixture.h"

typedef struct Ear {
    int64_t heard_tick; /* the confirmed one of the last frame */
    uint32_t proven, on_time;
} Ear;

static bool sounds(const Frame *frame, Tone wanted)
{
    for (const Tone *tone = frame->tones; tone < frame->tones + frame->tone_count; tone++)
        if (tone->from_hz == wanted.from_hz && tone->duration_ms == wanted.duration_ms)
            return true;
    return false;
}

static void listen_for_proof(void *context, Peer *peer)
{
    Ear *ear = context;
    const Frame *frame = peer->frame;
    client_key(peer->client, KEY_LAUNCH, 0, frame->tick % 300 == 0); /* so as not to be away */
    for (; ear->heard_tick < frame->confirmed_tick; ear->heard_tick++) {
        EventList list = {0};
        frame->scene->events(network_state(peer->network, ear->heard_tick),
                             network_state(peer->network, ear->heard_tick + 1), 0, &list);
        for (const Event *event = list.events; event < list.events + list.count; event++) {
            ear->proven += event->needs_proof && event->tone.volume > 0;
            ear->on_time += event->needs_proof && sounds(frame, event->tone);
        }
    }
}

NETWORK_TEST(what_needs_proof_sounds_in_the_frame_that_brings_the_proof_and_no_sooner)
{
    Peer *peer = join(network);
    client_key(peer->client, KEY_LEFT, 0, true);
    network_run(network, 1000);
    Ear ear = {.heard_tick = peer->frame->confirmed_tick};
    peer->def.on_frame = listen_for_proof;
    peer->def.context = &ear;
    run_until(network, ear.proven >= 3, 120000);
    assert_int_equal(ear.on_time, ear.proven);
}

TEST(after_even_a_short_stall_of_a_full_link_the_stream_goes_on_from_a_keyframe)
{
    Network *network = network_create(&(NetworkDef){.seed = 1, .window = 16});
    Peer *peer = join_with(network, (PeerDef){.client.no_prediction = true, .line.delay_ms = 1});
    network_run(network, 4000);
    int64_t skipped_before = network->tick - (int64_t)peer->frame->ticks_received;
    peer_stall(peer, 200);
    network_run(network, 1000);

    int64_t skipped = network->tick - (int64_t)peer->frame->ticks_received - skipped_before;
    assert_in_range(skipped, 4, 18);
    assert_int_equal(peer->opens, 1);
    assert_true(peer_holds_server_state(peer));
    network_destroy(network);
}

NETWORK_TEST(a_lone_player_gets_every_tick_in_at_most_twenty_messages_a_second)
{
    Peer *peer = join_with(network, (PeerDef){.headless = true});
    client_use_bot(peer->client, SKILL_NORMAL);
    network_run(network, 4000);
    HubStats before = hub_stats(network->hub);
    uint64_t ticks = peer->frame->ticks_received, sent = peer->messages_sent;
    network_run(network, 20000);

    HubStats after = hub_stats(network->hub);
    uint64_t pongs = peer->messages_sent - sent - (after.inputs - before.inputs);
    assert_near((double)(peer->frame->ticks_received - ticks), 20 * TICKS_PER_SECOND, 8);
    assert_in_range(after.snapshot_messages - before.snapshot_messages + pongs, 200, 20 * 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(what_needs_proof_sounds_in_the_frame_that_brings_the_proof_and_no_sooner),
        cmocka_unit_test(
            after_even_a_short_stall_of_a_full_link_the_stream_goes_on_from_a_keyframe),
        NETWORK_CASE(a_lone_player_gets_every_tick_in_at_most_twenty_messages_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
