/* Seats across drops, reloads and restarts. */
#include "server/room/saving.h"
#include "tests/network/fixture.h"

static bool is_present(const Network *network, int player)
{
    const Player *seat = world_player(network_now(network), player);
    return seat != NULL && seat->present;
}

static void assert_can_play(Peer *peer)
{
    assert_true(is_showing(peer));
    assert_true(nudge(peer, KEY_LEFT) < 0 || nudge(peer, KEY_RIGHT) > 0);
    assert_true(peer_holds_server_state(peer));
}

NETWORK_TEST(a_seat_taken_back_while_its_old_socket_is_open_is_one_paddle_that_works)
{
    Peer *old = join(network);
    peer_stall(old, 1500); /* so its socket closes well after the new one has the seat */
    Peer *new = join_with(network, (PeerDef){.client.token = old->frame->token});
    run_until(network, old->frame->link == LINK_FAILED, 2000);
    assert_string_equal(old->frame->problem_code, "replaced");

    network_run(network, 3000);
    assert_int_equal(old->opens, 1);
    assert_int_equal(server_game(network)->paddle_count, 1);
    assert_can_play(new);

    client_retry(old->client, peer_now(old));
    run_until(network, is_showing(old) && new->frame->link == LINK_FAILED, 1000);
    assert_string_equal(old->frame->problem_code, "");
    assert_can_play(old);
}

NETWORK_TEST(a_peer_that_stops_answering_is_dropped_on_time_and_its_seat_freed_after_the_grace)
{
    join_with(network, (PeerDef){.frames_per_second = 2});
    Peer *mute = join(network);
    network_run(network, 500);
    mute->connection->up.held_until_ms = 1e12; /* snapshots still flow to it */
    mute->offline = true;

    network_run(network, DEFAULT_LIMITS.silence_timeout_ms - 500);
    assert_true(is_present(network, 1));
    run_until(network, !is_present(network, 1), 1000);
    network_run(network, DEFAULT_LIMITS.seat_grace_ms - 100);
    assert_non_null(world_player(network_now(network), 1));
    run_until(network, world_player(network_now(network), 1) == NULL, 200);
}

NETWORK_TEST(a_link_that_goes_silent_is_noticed_within_seconds)
{
    Peer *player = join(network);
    Peer *spectator = join_with(network, (PeerDef){.client.watch = true});
    peer_silence(player);
    peer_silence(spectator);
    run_until(network, player->frame->link == LINK_STALLED, 1000);
    run_until(network, player->frame->link == LINK_RECONNECTING, 3000);
    run_until(network, player->frame->link == LINK_LIVE, 1000);
    run_until(network, spectator->opens == 2 && is_showing(spectator), 2500);
    network_run(network, 500);
    assert_int_equal(server_game(network)->paddle_count, 1);
    assert_can_play(player);
    assert_true(peer_holds_server_state(spectator));
}

NETWORK_TEST(a_cut_and_a_reload_keep_the_seat_and_the_score)
{
    join(network);
    Peer *peer = join(network);
    run_until(network, world_player(network_now(network), 1)->score > 0, 20000);
    uint32_t score = world_player(network_now(network), 1)->score;

    peer_cut(peer);
    run_until(network, peer->frame->link == LINK_RECONNECTING, 200);
    assert_non_null(peer->frame->scene);
    run_until(network, is_showing(peer), 700);
    peer_reload(peer);
    run_until(network, is_showing(peer), 700);

    assert_int_equal(peer->frame->me, 1);
    assert_true(world_player(peer->frame->view.confirmed, 1)->score >= score);
    assert_int_equal(server_game(network)->paddle_count, 2);
    assert_can_play(peer);
}

NETWORK_TEST(a_reload_during_an_outage_keeps_trying_for_its_seat)
{
    Peer *peer = join(network);
    peer->offline = true;
    peer_silence(peer);
    peer_reload(peer);
    network_run(network, 20000);
    peer->offline = false;
    run_until(network, is_showing(peer), 6000);
    assert_int_equal(server_game(network)->paddle_count, 1);
    assert_can_play(peer);
}

NETWORK_TEST(a_key_that_is_held_across_a_cut_still_counts)
{
    Peer *peer = join(network);
    client_key(peer->client, KEY_RIGHT, 0, true);
    network_run(network, 300);
    peer_cut(peer);
    run_until(network, !is_present(network, 0), 300);
    run_until(network, network_now(network)->players[0].input.move == 1, 1000);
}

NETWORK_TEST(an_absent_players_ball_waits_and_costs_no_life)
{
    client_use_bot(join(network)->client, SKILL_HARD);
    Peer *absent = join(network);
    absent->offline = true;
    peer_cut(absent);
    network_run(network, 500);
    uint8_t lives = server_game(network)->lives;
    network_run(network, 8000);
    assert_int_equal(server_game(network)->phase, BREAKOUT_PLAYING);
    assert_int_equal(server_game(network)->balls[1].status, BREAKOUT_BALL_PARKED);
    assert_int_equal(server_game(network)->lives, lives);
}

NETWORK_TEST(a_token_that_has_run_out_gets_a_new_seat)
{
    Peer *peer = join_with(network, (PeerDef){.client.token = "0123456789abcdef0123456789abcdef"});
    assert_string_equal(peer->frame->problem_code, "");
    assert_can_play(peer);
}

NETWORK_TEST(someone_who_meets_a_full_room_watches_and_can_take_the_next_seat)
{
    Peer *first = join_with(network, (PeerDef){.client.options = "{\"seats\":1}"});
    Peer *second = join_with(network, (PeerDef){.client.name = "Zoë \"\\\" 🐟"});
    assert_int_equal(second->frame->me, NO_PLAYER);
    assert_string_equal(second->frame->problem_code, "room_full");
    client_take_seat(second->client, NULL);
    network_run(network, 500);
    assert_true(is_showing(second));
    assert_int_equal(second->frame->me, NO_PLAYER);

    client_watch(first->client);
    run_until(network, second->frame->free_seats == 1, 1000);
    assert_string_equal(first->frame->token, "");
    client_take_seat(second->client, NULL);
    network_run(network, 600);
    assert_string_equal(second->frame->problem_code, "");
    assert_string_equal(first->frame->standings[0].name, "Zoë \"\\\" 🐟");
    assert_can_play(second);
}

NETWORK_TEST(choosing_to_watch_while_a_full_room_refuses_is_no_failure)
{
    join_with(network, (PeerDef){.client.options = "{\"seats\":1}"});
    Peer *peer = network_add(network, &(PeerDef){.line = TYPICAL_LINE});
    run_until(network, peer->messages_sent > 0, 500);
    client_watch(peer->client);
    run_until(network, is_showing(peer), 1000);
}

NETWORK_TEST(an_idle_player_in_a_full_room_is_told_why_it_now_watches)
{
    PeerDef def = {.client.options = "{\"seats\":1}", .frames_per_second = 2};
    Peer *idler = join_with(network, def);
    network_run(network, DEFAULT_LIMITS.idle_timeout_ms + 2000);
    Peer *newcomer = join(network);
    network_run(network, 1000);
    assert_int_equal(idler->frame->me, NO_PLAYER);
    assert_string_equal(idler->frame->problem_code, "idle");
    assert_true(peer_holds_server_state(idler));
    assert_can_play(newcomer);
}

NETWORK_TEST(play_resumes_within_a_second_of_a_restart_in_the_same_kind_of_room)
{
    const char *options = "{\"mode\":\"arcade\",\"seats\":3,\"listed\":false}";
    Peer *opener = join_with(network, (PeerDef){.client.options = options});
    Peer *guest = network_add(network, &(PeerDef){.line = {.delay_ms = 10, .jitter_ms = 2}});
    run_until(network, is_showing(guest), 1000);
    client_leave(opener->client);

    for (int restart = 0; restart < 5; restart++) {
        network_run(network, 3000);
        network_stop_server(network, CLOSE_GOING_AWAY);
        network_run(network, 2000 + 1777 * restart);
        assert_int_equal(guest->frame->link, LINK_RECONNECTING);
        network_start_server(network);
        run_until(network, is_showing(guest) && guest->frame->confirmed_tick < 30, 1000);
        assert_true(peer_holds_server_state(guest));
    }
    RoomImage room = room_image(hub_find_room(network->hub, NETWORK_ROOM));
    assert_string_equal(room.world->mode, "arcade");
    assert_int_equal(room.options.seats, 3);
    assert_false(room.options.listed);
}

NETWORK_TEST(a_restored_room_whose_tick_has_jumped_plays_on)
{
    Peer *peer = join(network);
    Buffer space = {0};
    RoomImage image = room_save(hub_find_room(network->hub, NETWORK_ROOM), &space);
    image.name = NETWORK_ROOM;
    image.tick = 1000000;

    network_stop_server(network, CLOSE_RECONNECT);
    network_start_server(network);
    assert_null(hub_restore(network->hub, &image, network->now_ms));
    buffer_free(&space);
    run_until(network, peer->frame->confirmed_tick > 1000000, 1000);
    assert_int_equal(server_game(network)->paddle_count, 1);
    assert_can_play(peer);
}

NETWORK_TEST(retries_slow_down_in_a_long_outage_but_never_end)
{
    Peer *peer = join_with(network, (PeerDef){.frames_per_second = 10});
    network_stop_server(network, CLOSE_ABNORMAL);
    network_run(network, 70000);
    uint32_t opens = peer->opens;
    network_run(network, 60000);
    assert_in_range(peer->opens - opens, 10, 25);
    network_start_server(network);
    run_until(network, is_showing(peer), 6000);
}

NETWORK_TEST(a_server_that_never_answers_is_reported)
{
    network_stop_server(network, CLOSE_ABNORMAL);
    Peer *peer = network_add(network, &(PeerDef){.client.world = "breakout"});
    run_until(network, peer->frame->link == LINK_FAILED, 4000);
    assert_string_equal(peer->frame->problem_code, "unreachable");
    network_start_server(network);
    client_retry(peer->client, peer_now(peer));
    run_until(network, is_showing(peer), 200);
}

NETWORK_TEST(refusals_that_will_not_pass_end_the_link_with_the_servers_words)
{
    Peer *lost = network_add(network, &(PeerDef){0});
    run_until(network, lost->frame->link == LINK_FAILED, 100);
    assert_string_equal(lost->frame->problem_code, "no_such_room");
    assert_true(lost->frame->problem[0] != '\0');

    join(network);
    Peer *late = network_add(network, &(PeerDef){.client = {.world = "breakout", .fresh = true}});
    run_until(network, late->frame->link == LINK_FAILED, 100);
    assert_string_equal(late->frame->problem_code, "room_exists");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(a_seat_taken_back_while_its_old_socket_is_open_is_one_paddle_that_works),
        NETWORK_CASE(
            a_peer_that_stops_answering_is_dropped_on_time_and_its_seat_freed_after_the_grace),
        NETWORK_CASE(a_link_that_goes_silent_is_noticed_within_seconds),
        NETWORK_CASE(a_cut_and_a_reload_keep_the_seat_and_the_score),
        NETWORK_CASE(a_reload_during_an_outage_keeps_trying_for_its_seat),
        NETWORK_CASE(a_key_that_is_held_across_a_cut_still_counts),
        NETWORK_CASE(an_absent_players_ball_waits_and_costs_no_life),
        NETWORK_CASE(a_token_that_has_run_out_gets_a_new_seat),
        NETWORK_CASE(someone_who_meets_a_full_room_watches_and_can_take_the_next_seat),
        NETWORK_CASE(choosing_to_watch_while_a_full_room_refuses_is_no_failure),
        NETWORK_CASE(an_idle_player_in_a_full_room_is_told_why_it_now_watches),
        NETWORK_CASE(play_resumes_within_a_second_of_a_restart_in_the_same_kind_of_room),
        NETWORK_CASE(a_restored_room_whose_tick_has_jumped_plays_on),
        NETWORK_CASE(retries_slow_down_in_a_long_outage_but_never_end),
        NETWORK_CASE(a_server_that_never_answers_is_reported),
        NETWORK_CASE(refusals_that_will_not_pass_end_the_link_with_the_servers_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
