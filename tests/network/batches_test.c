/* At a crowded table each message holds three ticks, either way. */
#include "common/worlds/circles/catch/catch.h"
#include "tests/network/fixture.h"
#include "tests/network/traffic.h"

static const Line HALL = {.delay_ms = 20, .jitter_ms = 8};

/* The input that a player was first shown at each of the last ticks. */
typedef struct Shown {
    Peer *peer;
    int64_t tick;
    Input inputs[STATES_KEPT];
} Shown;

static void note_input(void *context, Step step)
{
    Shown *shown = context;
    const Player *player = world_player(step.after, shown->peer->frame->me);
    if (step.tick <= shown->tick || player == NULL)
        return;
    shown->tick = step.tick;
    shown->inputs[step.tick % STATES_KEPT] = player->input;
}

static void seat_and_start(Network *network, uint32_t phones)
{
    traffic_seat_phones(network, &CATCH_WORLD, phones, HALL);
    network_run(network, 4000);
}

NETWORK_TEST(a_crowded_table_has_a_third_of_the_messages_and_loses_no_tick_or_input)
{
    seat_and_start(network, CROWDED_TABLE);
    Peer *ada = &network->peers[0];
    Shown shown = {.peer = ada};
    client_observe(ada->client, note_input, &shown);
    uint64_t ticks = ada->frame->ticks_received, late = hub_stats(network->hub).late_inputs;

    Traffic traffic = traffic_measure(network, 3000);
    assert_near(traffic.messages_sent, 20, 1);
    assert_near(traffic.messages_received, 20, 1);
    assert_near((double)(ada->frame->ticks_received - ticks), 180, BATCH_TICKS);
    assert_int_equal(hub_stats(network->hub).late_inputs, late);
    assert_true(peer_holds_server_state(ada));
    assert_near(ada->frame->round_trip_ms, 2 * HALL.delay_ms, 10);

    uint32_t changes = 0;
    for (int64_t tick = network->tick - 150; tick <= network->tick; tick++) {
        Input input = world_player(network_state(network, tick), ada->frame->me)->input;
        assert_true(input_equal(input, shown.inputs[tick % STATES_KEPT]));
        changes += !input_equal(input, shown.inputs[(tick - 1) % STATES_KEPT]);
    }
    assert_in_range(changes, 120, 151);
}

NETWORK_TEST(no_input_is_late_at_thirty_frames_a_second_or_at_forty)
{
    seat_and_start(network, CROWDED_TABLE);
    for (uint32_t i = 0; i < network->peer_count; i++)
        network->peers[i].def.frames_per_second = i % 2 == 0 ? 30 : 40;
    uint64_t late = hub_stats(network->hub).late_inputs;
    assert_near(traffic_measure(network, 2000).messages_sent, 17, 3);
    assert_int_equal(hub_stats(network->hub).late_inputs, late);
}

NETWORK_TEST(the_pace_follows_the_number_of_people_and_no_input_is_late_for_it)
{
    seat_and_start(network, CROWDED_TABLE - 1);
    Peer *ada = &network->peers[0];
    double small_lead = ada->lead_ticks;
    assert_near(traffic_measure(network, 1000).messages_received, 60, 2);

    uint64_t late = hub_stats(network->hub).late_inputs;
    Peer *ninth = network_add(network, &(PeerDef){.client.world = CATCH_WORLD.name, .line = HALL});
    network_run(network, 1000);
    assert_near(traffic_measure(network, 1000).messages_received, 20, 1);
    assert_int_equal(hub_stats(network->hub).late_inputs, late);

    client_watch(ninth->client);
    network_run(network, 2000);
    assert_near(traffic_measure(network, 1000).messages_received, 60, 2);
    assert_near(ada->lead_ticks, small_lead, 1.5);
}

NETWORK_TEST(bots_make_no_table_crowded)
{
    Peer *ada = join_with(network, (PeerDef){.client.options = "{\"bots\":15}", .line = HALL});
    network_run(network, 2000);
    assert_in_range(ada->lead_ticks, 2, 6);
}

NETWORK_TEST(a_player_who_does_not_predict_gets_each_tick_at_once_at_a_crowded_table)
{
    seat_and_start(network, CROWDED_TABLE);
    PeerDef def = {.client = {.world = CATCH_WORLD.name, .no_prediction = true}, .line = HALL};
    Peer *plain = network_add(network, &def);
    network_run(network, 1000);
    traffic_measure(network, 1000);
    assert_in_range(plain->messages_received, 60, 68);
}

NETWORK_TEST(a_finger_that_is_lifted_as_the_page_is_hidden_does_not_wait_for_a_batch)
{
    seat_and_start(network, CROWDED_TABLE);
    Peer *ada = &network->peers[0];
    assert_false(
        input_equal(world_player(network_now(network), ada->frame->me)->input, (Input){0}));
    client_release(ada->client);
    peer_suspend(ada, 1000);
    network_run(network, 300);
    assert_true(input_equal(world_player(network_now(network), ada->frame->me)->input, (Input){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(a_crowded_table_has_a_third_of_the_messages_and_loses_no_tick_or_input),
        NETWORK_CASE(no_input_is_late_at_thirty_frames_a_second_or_at_forty),
        NETWORK_CASE(the_pace_follows_the_number_of_people_and_no_input_is_late_for_it),
        NETWORK_CASE(bots_make_no_table_crowded),
        NETWORK_CASE(a_player_who_does_not_predict_gets_each_tick_at_once_at_a_crowded_table),
        NETWORK_CASE(a_finger_that_is_lifted_as_the_page_is_hidden_does_not_wait_for_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
