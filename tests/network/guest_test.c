/* The core in a party or a contest: waiting, holds, changes of world, tallies, buttons and teams.
 */
#include <stdio.h>

#include "server/hub/observer.h"
#include "server/room/room.h"
#include "tests/network/fixture.h"

#define RING "{\"world\":\"breakout\",\"mode\":\"ring\",\"seats\":2,\"seconds\":600}"
#define FINAL "{\"world\":\"breakout\",\"mode\":\"ring\",\"best\":2}"
#define FEAST "{\"world\":\"fishbowl\",\"mode\":\"feast\",\"seconds\":600}"
#define CATCH "{\"world\":\"circles\",\"mode\":\"catch\",\"seconds\":600}"
#define PARTY(more) \
    "{\"hosted\":true,\"auto\":false," more "\"rounds\":[" RING "," FEAST "," CATCH "]}"

static Peer *open_party(Network *network, const char *options)
{
    return join_with(network, (PeerDef){.client = {.watch = true, .options = options}});
}

static void command(Peer *host, const char *name)
{
    char message[128];
    snprintf(message, sizeof message, "{\"type\":\"command\",\"command\":\"%s\"}", name);
    assert_true(client_send(host->client, message));
    network_run(host->network, 700);
}

static bool shows(const Peer *peer, const char *mode)
{
    return is_showing(peer) && string_equal(peer->frame->scene->world->mode, mode);
}

static Input input_of(const Peer *peer)
{
    const Player *seat = world_player(network_now(peer->network), peer->frame->me);
    assert_non_null(seat);
    return seat->input;
}

static void assert_steers_in_time(Peer *peer)
{
    uint64_t late = hub_stats(peer->network->hub).late_inputs;
    client_key(peer->client, KEY_LEFT, 0, true);
    run_until(peer->network, input_of(peer).move == -1, 300);
    client_key(peer->client, KEY_LEFT, 0, false);
    run_until(peer->network, input_of(peer).move == 0, 300);
    assert_int_equal(hub_stats(peer->network->hub).late_inputs, late);
    assert_true(peer_holds_server_state(peer));
}

NETWORK_TEST(a_guest_who_waits_stays_the_same_guest_through_a_drop_and_a_reload)
{
    Peer *host = open_party(network, "{\"hosted\":true,\"auto\":false,\"rounds\":[" FINAL
                                     ",{\"world\":\"breakout\",\"mode\":\"ring\"}]}");
    Peer *guests[] = {join(network), join(network), join(network), join(network)};
    command(host, "start");
    Peer *waiting = guests[0];
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        waiting = guests[i]->frame->me == NO_PLAYER ? guests[i] : waiting;
    int guest = waiting->frame->guest;
    assert_int_equal(waiting->frame->me, NO_PLAYER);
    assert_int_not_equal(guest, NO_GUEST);

    peer_cut(waiting);
    run_until(network, waiting->opens == 2 && is_showing(waiting), 3000);
    peer_reload(waiting);
    run_until(network, is_showing(waiting), 3000);
    assert_int_equal(waiting->frame->guest, guest);

    const char *const commands[] = {"start", "skip", "start", "start"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        command(host, commands[i]);
    assert_int_equal(waiting->opens, 3);
    assert_steers_in_time(waiting);
}

NETWORK_TEST(the_world_changes_between_rounds_on_the_same_connection)
{
    Peer *host = open_party(network, PARTY(""));
    Peer *guest = join(network);
    const char *const modes[] = {"ring", "feast", "catch"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        command(host, "start");
        command(host, "start");
        assert_true(shows(host, modes[i]) && shows(guest, modes[i]));
        assert_steers_in_time(guest);
        assert_true(peer_holds_server_state(host));
        command(host, "skip");
    }
    assert_int_equal(host->opens + guest->opens, 2);
}

NETWORK_TEST(a_key_that_is_held_through_a_new_deal_counts_in_it)
{
    Peer *host =
        open_party(network, "{\"hosted\":true,\"auto\":false,\"rounds\":[" CATCH "," CATCH "]}");
    Peer *guest = join(network);
    client_key(guest->client, KEY_LEFT, 0, true);
    for (int round = 0; round < 2; round++) {
        command(host, "start");
        command(host, "start");
        assert_int_equal(input_of(guest).move, -1);
        command(host, "skip");
    }
}

typedef struct Stillness {
    uint32_t frames, moved, tones;
} Stillness;

static void watch_for_motion(void *context, Peer *peer)
{
    Stillness *stillness = context;
    const Frame *frame = peer->frame;
    stillness->frames++;
    stillness->tones += frame->tone_count;
    stillness->moved +=
        frame->scene == NULL || !frame->held ||
        ((const WorldBase *)frame->view.state)->tick != network_now(peer->network)->tick;
}

NETWORK_TEST(a_game_that_is_held_is_not_predicted_and_goes_on_in_time)
{
    Stillness stillness = {0};
    Peer *host = open_party(network, PARTY(""));
    Peer *guest = join(network);
    guest->def.on_frame = watch_for_motion;
    guest->def.context = &stillness;
    const char *const holds[][2] = {{"start", "start"}, {"pause", "resume"}};
    for (size_t i = 0; i < COUNT_OF(holds); i++) {
        command(host, holds[i][0]);
        stillness = (Stillness){0};
        int seconds_left = guest->frame->seconds_left;
        network_run(network, 20000);
        assert_true(stillness.frames > 1000);
        assert_int_equal(stillness.moved + stillness.tones, 0);
        assert_int_equal(guest->frame->seconds_left, seconds_left);
        assert_true(host->frame->held);
        assert_near((double)guest->frame->room_tick, (double)network->tick, 15);

        command(host, holds[i][1]);
        assert_steers_in_time(guest);
        network_run(network, 5000);
        assert_false(guest->frame->held || host->frame->held);
        assert_in_range(seconds_left - guest->frame->seconds_left, 2, 7);
    }
}

static void count_cheers(void *context, Peer *peer)
{
    *(uint32_t *)context += peer->frame->cheers[4];
}

NETWORK_TEST(each_cheer_shows_once_but_not_to_a_latecomer_and_votes_are_totals)
{
    uint32_t seen = 0, seen_late = 0;
    Peer *host = open_party(network, PARTY("\"voting\":true,"));
    host->def.on_frame = count_cheers;
    host->def.context = &seen;
    Peer *guest = join(network);
    network_run(network, 1000);
    for (int i = 0; i < 3; i++) {
        client_send(guest->client, "{\"type\":\"cheer\",\"cheer\":4}");
        network_run(network, 1000);
    }
    join_with(network, (PeerDef){.on_frame = count_cheers, .context = &seen_late});
    command(host, "start");
    client_send(guest->client, "{\"type\":\"vote\",\"round\":3}");
    client_send(guest->client, "{\"type\":\"cheer\",\"cheer\":4}");
    network_run(network, 3000);
    assert_int_equal(seen, 4);
    assert_int_equal(seen_late, 1);
    assert_int_equal(host->frame->votes[2], 1);
}

NETWORK_TEST(a_host_is_one_again_after_a_drop_and_a_guests_command_costs_it_nothing)
{
    Peer *host = open_party(network, PARTY(""));
    Peer *guest = join_with(network, (PeerDef){.client.host_token = "not this party's"});
    assert_string_equal(guest->frame->host_token, "");
    command(guest, "start");
    assert_int_equal(guest->frame->me, NO_PLAYER);
    assert_true(is_showing(guest));

    peer_cut(host);
    run_until(network, host->opens == 2 && is_showing(host), 3000);
    command(host, "start");
    assert_int_equal(guest->frame->me, 0);
}

NETWORK_TEST(a_wrong_password_and_a_kick_end_the_link_for_good)
{
    Peer *host = open_party(network, PARTY("\"password\":\"a \\\"b\\\"\","));
    Peer *wrong = network_add(network, &(PeerDef){.client.password = "a b"});
    Peer *guest = join_with(network, (PeerDef){.client.password = "a \"b\""});
    client_send(host->client, "{\"type\":\"command\",\"command\":\"kick\",\"guest\":1}");
    network_run(network, 10000);
    assert_string_equal(wrong->frame->problem_code, "bad_password");
    assert_string_equal(guest->frame->problem_code, "kicked");
    assert_int_equal(guest->frame->link, LINK_FAILED);
    assert_int_equal(wrong->opens + guest->opens, 2);
}

NETWORK_TEST(a_game_that_fails_ends_the_link_with_its_cause_and_is_not_opened_again)
{
    Peer *player = join_with(network, (PeerDef){0});
    table_fail(room_table(hub_find_room(network->hub, NETWORK_ROOM), 0));
    network_run(network, 10000);
    assert_string_equal(player->frame->problem_code, "game_failed");
    assert_int_equal(player->frame->link, LINK_FAILED);
    assert_int_equal(player->opens, 1);
}

NETWORK_TEST(one_who_waits_for_a_seat_knows_the_place_and_queues_again_after_a_drop)
{
    Peer *seated = join_with(network, (PeerDef){.client.options = "{\"seats\":1}"});
    Peer *waiting = join_with(network, (PeerDef){.client.wait = true});
    run_until(network, waiting->frame->queue_place == 1, 2000);
    peer_cut(waiting);
    run_until(network, waiting->opens == 2 && is_showing(waiting), 3000);
    client_leave(seated->client);
    run_until(network, waiting->frame->me == 0, 2000);
    network_run(network, 700);
    assert_int_equal(waiting->frame->queue_place, 0);
    assert_steers_in_time(waiting);
}

NETWORK_TEST(thirty_two_seats_their_teams_and_a_named_button_come_through)
{
    ClientDef def = {.world = "fishbowl",
                     .options = "{\"mode\":\"feast\",\"bots\":31,\"teams\":2}"};
    Peer *peer = network_add(network, &(PeerDef){def, TYPICAL_LINE, .headless = true});
    network_run(network, 8000);
    const Frame *frame = peer->frame;
    const Contest *contest = &((const WorldBase *)frame->view.confirmed)->contest;
    assert_int_equal(frame->standing_count, MAX_SEATS);
    assert_int_equal(frame->team_count, 2);
    assert_true(frame->teams[0].score >= frame->teams[1].score && frame->teams[1].score > 0);
    assert_int_equal(frame->teams[0].score, contest->teams[frame->teams[0].team].score);
    for (const Standing *who = frame->standings; who < frame->standings + MAX_SEATS; who++)
        assert_int_equal(who->colour,
                         colour_of_team(world_team(frame->view.confirmed, who->player)));

    client_key(peer->client, KEY_BUTTON, 0, true);
    client_key(peer->client, KEY_BUTTON + 1, 0, true); /* which this world lacks */
    run_until(network, input_of(peer).buttons == 1, 300);
}

NETWORK_TEST(a_pause_goes_out_with_no_frame_and_outlasts_a_reload)
{
    Peer *peer = join(network);
    network_run(network, 4000);
    peer_suspend(peer, 1000);
    client_set_paused(peer->client, true);
    run_until(network, input_of(peer).pause, 300);
    network_run(network, 1000);
    peer_reload(peer);
    network_run(network, 3000);
    assert_true(peer->frame->paused && input_of(peer).pause);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(a_guest_who_waits_stays_the_same_guest_through_a_drop_and_a_reload),
        NETWORK_CASE(the_world_changes_between_rounds_on_the_same_connection),
        NETWORK_CASE(a_key_that_is_held_through_a_new_deal_counts_in_it),
        NETWORK_CASE(a_game_that_is_held_is_not_predicted_and_goes_on_in_time),
        NETWORK_CASE(each_cheer_shows_once_but_not_to_a_latecomer_and_votes_are_totals),
        NETWORK_CASE(a_host_is_one_again_after_a_drop_and_a_guests_command_costs_it_nothing),
        NETWORK_CASE(a_wrong_password_and_a_kick_end_the_link_for_good),
        NETWORK_CASE(a_game_that_fails_ends_the_link_with_its_cause_and_is_not_opened_again),
        NETWORK_CASE(one_who_waits_for_a_seat_knows_the_place_and_queues_again_after_a_drop),
        NETWORK_CASE(thirty_two_seats_their_teams_and_a_named_button_come_through),
        NETWORK_CASE(a_pause_goes_out_with_no_frame_and_outlasts_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
