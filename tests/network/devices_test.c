/* Keys and pointers, followed all the way to the input that the server holds. */
#include "tests/network/fixture.h"

static Input server_input(Network *network)
{
    network_run(network, 300);
    return network_now(network)->players[0].input;
}

NETWORK_TEST(losing_the_focus_stops_the_paddle_even_if_no_frame_follows)
{
    Peer *peer = join(network);
    client_key(peer->client, KEY_LEFT, 0, true);
    assert_int_equal(server_input(network).move, -1);
    peer_suspend(peer, 5000);
    client_release(peer->client);
    assert_int_equal(server_input(network).move, 0);
}

NETWORK_TEST(holding_left_outlasts_a_press_of_right)
{
    Client *client = join(network)->client;
    client_key(client, KEY_LEFT, 0, true);
    client_key(client, KEY_RIGHT, 0, true);
    client_key(client, KEY_LEFT, 0, true); /* the keyboard's repeat is no new press */
    assert_int_equal(server_input(network).move, 1);
    client_key(client, KEY_RIGHT, 0, false);
    assert_int_equal(server_input(network).move, -1);
}

NETWORK_TEST(two_keys_that_mean_the_same_count_until_both_are_up)
{
    Client *client = join(network)->client;
    client_key(client, KEY_LEFT, 0, true);
    client_key(client, KEY_LEFT, 1, true);
    client_key(client, KEY_LEFT, 0, false);
    assert_int_equal(server_input(network).move, -1);
    client_key(client, KEY_LEFT, 1, false);
    assert_int_equal(server_input(network).move, 0);
}

NETWORK_TEST(a_tap_between_two_frames_counts_for_one_tick)
{
    Peer *peer = join_with(network, (PeerDef){.frames_per_second = 144});
    network_run(network, 1500);
    double before = server_paddle(peer);
    client_key(peer->client, KEY_RIGHT, 0, true);
    client_key(peer->client, KEY_RIGHT, 0, false);
    network_run(network, 400);
    assert_near(server_paddle(peer) - before, breakout_tick_distance(server_game(network)), 1e-9);

    client_pointer(peer->client, vec2(640, 300), POINTER_PRESSED);
    client_pointer(peer->client, vec2(0, 0), POINTER_GONE);
    run_until(network, network_now(network)->players[0].input.launch, 300);
    assert_false(server_input(network).launch);
}

/* The core knows only logical pixels, so a pixel ratio is one more size of viewport to it. */
NETWORK_TEST(a_place_in_the_picture_is_the_same_world_point_at_any_size)
{
    const Viewport viewports[] = {
        {.area = {0, 0, 800, 600}},
        {.area = {0, 0, 1200, 900}},
        {.area = {0, 0, 1600, 1200}},
        {.area = {30, 50, 390, 844}, .touch = true},
        {.area = {0, 0, 844, 390}, .touch = true},
    };
    Peer *peer = join(network);
    for (size_t i = 0; i < COUNT_OF(viewports); i++) {
        client_release(peer->client);
        client_set_viewport(peer->client, viewports[i]);
        assert_false(server_input(network).aiming);

        Box picture = peer->frame->picture;
        Box bounds = peer->frame->scene->bounds(server_game(network));
        client_pointer(peer->client, vec2(picture.x + 0.3 * picture.width, 9), POINTER_HOVERING);
        assert_near(fixed_to_double(server_input(network).target), bounds.x + 0.3 * bounds.width,
                    1.0 / FIXED_ONE);
        double room_below =
            viewports[i].area.y + viewports[i].area.height - picture.y - picture.height;
        assert_true(!viewports[i].touch || room_below >= 60);
    }
}

NETWORK_TEST(a_mouse_that_lies_still_does_not_fight_the_keys)
{
    Client *client = join(network)->client;
    client_pointer(client, vec2(500, 300), POINTER_HOVERING);
    assert_true(server_input(network).aiming);
    client_key(client, KEY_RIGHT, 0, true);
    client_key(client, KEY_RIGHT, 0, false);
    client_pointer(client, vec2(500, 300), POINTER_HOVERING);
    assert_false(server_input(network).aiming);
    client_pointer(client, vec2(501, 300), POINTER_HOVERING);
    assert_true(server_input(network).aiming);
}

NETWORK_TEST(a_pause_outlasts_the_focus_but_not_a_second_player)
{
    Peer *peer = join(network);
    run_until(network, server_game(network)->phase == BREAKOUT_PLAYING, 4000);
    client_key(peer->client, KEY_PAUSE, 0, true);
    client_release(peer->client);
    network_run(network, 500);
    assert_string_equal(peer->frame->status.banner, "Paused");
    join(network);
    network_run(network, 250);
    assert_false(server_input(network).pause);
}

NETWORK_TEST(an_input_that_does_not_change_is_not_sent_again)
{
    client_key(join(network)->client, KEY_LEFT, 0, true);
    network_run(network, 3000);
    assert_in_range(hub_stats(network->hub).inputs, 2, 4); /* with their echoes */
}

NETWORK_TEST(with_no_traffic_it_still_draws_and_takes_input)
{
    Peer *peer = join(network);
    network_run(network, 1000);
    peer_stall(peer, 2000);
    double before = drawn_paddle(peer, 0);
    client_key(peer->client, KEY_LEFT, 0, true);
    network_run(network, 100);
    assert_true(drawn_paddle(peer, 0) < before);

    network_run(network, 1500);
    client_key(peer->client, KEY_RIGHT, 0, true);
    uint32_t sent = peer->messages_sent;
    network_run(network, 100);
    assert_true(peer->messages_sent > sent);
    assert_int_equal(peer->frame->link, LINK_STALLED);
    assert_true(peer->frame->shapes.count > 10);
    run_until(network, network_now(network)->players[0].input.move == 1, 1500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(losing_the_focus_stops_the_paddle_even_if_no_frame_follows),
        NETWORK_CASE(holding_left_outlasts_a_press_of_right),
        NETWORK_CASE(two_keys_that_mean_the_same_count_until_both_are_up),
        NETWORK_CASE(a_tap_between_two_frames_counts_for_one_tick),
        NETWORK_CASE(a_place_in_the_picture_is_the_same_world_point_at_any_size),
        NETWORK_CASE(a_mouse_that_lies_still_does_not_fight_the_keys),
        NETWORK_CASE(a_pause_outlasts_the_focus_but_not_a_second_player),
        NETWORK_CASE(an_input_that_does_not_change_is_not_sent_again),
        NETWORK_CASE(with_no_traffic_it_still_draws_and_takes_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
