/* A client with no real server: demonstrations, and servers of other releases or of none. */
#include <stdlib.h>
#include <string.h>

#include "clients/core/client.h"
#include "common/scenes.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "proto/field_table.h"
#include "proto/history.h"
#include "proto/input_message.h"
#include "tests/support/test.h"

typedef struct Bench {
    Client *client;
    double now_ms;
    uint32_t opens;
    uint32_t namings;   /* texts that were sent with the name Adalind */
    InputMessage input; /* the last that was sent */

    World world;
    Breakout game;
    History history;
    AnyState images[HISTORY_IMAGES];
    uint8_t buffer[MAX_RECORD_SIZE];
} Bench;

static int set_up(void **fixture)
{
    Bench *bench = calloc(1, sizeof *bench);
    bench->client = client_create(malloc(client_size()));
    bench->world = BREAKOUT_WORLD;
    client_set_viewport(bench->client, (Viewport){.area = {0, 0, 800, 600}});
    *fixture = bench;
    return 0;
}

static int tear_down(void **fixture)
{
    Bench *bench = *fixture;
    free(bench->client);
    free(bench);
    return 0;
}

static const Frame *wait_ms(Bench *bench, double duration_ms)
{
    bench->now_ms += duration_ms;
    client_frame(bench->client, bench->now_ms);
    for (Command command; client_next_command(bench->client, &command);) {
        if (command.kind == COMMAND_SEND_BINARY)
            assert_null(input_message_read(command.message, &bench->input));
        if (command.kind == COMMAND_SEND_TEXT)
            bench->namings +=
                memmem(command.message.data, command.message.size, "Adalind", 7) != NULL;
        if (command.kind == COMMAND_OPEN) {
            bench->opens++;
            client_opened(bench->client, bench->now_ms);
        }
    }
    return client_advance(bench->client, bench->now_ms);
}

static void send_text(Bench *bench, const char *text)
{
    client_received(bench->client, bytes_of_string(text), true, bench->now_ms);
}

static void send_binary(Bench *bench, Bytes bytes)
{
    client_received(bench->client, bytes, false, bench->now_ms);
}

static void connect_client(Bench *bench)
{
    client_connect(bench->client, &(ClientDef){0}, bench->now_ms);
    wait_ms(bench, 0);
}

static void welcome(Bench *bench)
{
    world_start(&bench->world, &bench->game, 1, (Bytes){0});
    world_join(&bench->world, &bench->game, 0);
    bench->history = history_create(bench->world.fields, sizeof bench->game, bench->images);
    history_write_delta(&bench->history, &bench->game, bench->buffer);
    send_text(bench, "{\"type\":\"welcome\",\"role\":\"player\",\"player\":0,\"build\":\"b7\"}");
    send_binary(bench, field_table_write(&bench->world, bench->buffer));
    send_binary(bench, history_write_keyframe(&bench->history, bench->buffer));
}

static const Frame *play_ticks(Bench *bench, int ticks)
{
    for (; ticks > 0; ticks--) {
        wait_ms(bench, 1000.0 / TICKS_PER_SECOND);
        world_step(&bench->world, &bench->game, (Bytes){0});
        send_binary(bench, history_write_delta(&bench->history, &bench->game, bench->buffer));
    }
    return wait_ms(bench, 0);
}

TEST(a_name_that_was_held_back_is_given_once_a_guests_room_has_no_nicknames)
{
    Bench *bench = *fixture;
    client_connect(bench->client, &(ClientDef){.name = "Adalind", .name_offer = NAME_ON_REQUEST},
                   0);
    wait_ms(bench, 0);
    send_text(
        bench,
        "{\"type\":\"welcome\",\"role\":\"player\",\"player\":0,\"options\":{\"nicknames\":true}}");
    wait_ms(bench, 0);
    assert_int_equal(bench->namings, 0);
    for (int i = 0; i < 2; i++) {
        send_text(bench, "{\"type\":\"welcome\",\"role\":\"player\",\"player\":0,\"options\":{}}");
        wait_ms(bench, 0);
        assert_int_equal(bench->namings, 1);
    }
}

TEST(on_other_rules_it_plays_on_without_predicting)
{
    Bench *bench = *fixture;
    bench->world.rules++;
    connect_client(bench);
    welcome(bench);
    client_key(bench->client, KEY_LEFT, 0, true);
    const Frame *frame = play_ticks(bench, 60);
    assert_string_equal(frame->build, "b7");
    assert_int_equal(frame->tick, frame->confirmed_tick);
    assert_in_range(frame->tick, 56, 61);
    assert_int_equal(bench->input.input.move, -1);
    assert_int_equal(bench->input.tick, 0);
}

TEST(a_tick_that_jumps_within_a_stream_is_followed_at_once)
{
    Bench *bench = *fixture;
    connect_client(bench);
    welcome(bench);
    play_ticks(bench, 10);
    bench->history.tick = 5000;
    send_binary(bench, history_write_keyframe(&bench->history, bench->buffer));
    play_ticks(bench, 1);
    client_key(bench->client, KEY_LEFT, 0, true);
    assert_in_range(play_ticks(bench, 1)->tick, 5003, 5006);
    assert_in_range(bench->input.tick, 5002, 5006);
}

TEST(a_tick_that_stands_still_is_predicted_again_when_its_input_changes)
{
    Bench *bench = *fixture;
    connect_client(bench);
    welcome(bench);
    play_ticks(bench, 10);
    /* These overtake the clock, which holds the picture at one tick until it has caught up. */
    for (int i = 0; i < 8; i++) {
        world_step(&bench->world, &bench->game, (Bytes){0});
        send_binary(bench, history_write_delta(&bench->history, &bench->game, bench->buffer));
    }
    int64_t tick = wait_ms(bench, 1)->tick;
    client_key(bench->client, KEY_LEFT, 0, true);
    const Frame *frame = wait_ms(bench, 60);
    assert_int_equal(frame->tick, tick);
    assert_int_equal(world_player(frame->view.state, 0)->input.move, -1);
}

TEST(a_world_that_it_does_not_know_is_reported)
{
    Bench *bench = *fixture;
    bench->world.name = "pinball";
    connect_client(bench);
    welcome(bench);
    const Frame *frame = wait_ms(bench, 10);
    assert_int_equal(frame->link, LINK_FAILED);
    assert_string_equal(frame->problem_code, "unknown_world");
}

TEST(a_state_that_breaks_the_rules_is_never_shown_and_three_in_a_row_end_the_link)
{
    Bench *bench = *fixture;
    connect_client(bench);
    for (uint32_t attempt = 1; attempt <= 3; attempt++) {
        assert_int_equal(bench->opens, attempt);
        welcome(bench);
        bench->game.width = -1;
        send_binary(bench, history_write_delta(&bench->history, &bench->game, bench->buffer));
        assert_true(((const Breakout *)wait_ms(bench, 1000)->view.state)->width > 0);
    }
    const Frame *frame = wait_ms(bench, 1000);
    assert_int_equal(frame->link, LINK_FAILED);
    assert_string_equal(frame->problem_code, "bad_stream");
}

TEST(a_busy_server_is_tried_until_it_has_room)
{
    Bench *bench = *fixture;
    connect_client(bench);
    for (uint32_t attempt = 1; attempt <= 20; attempt++) {
        assert_int_equal(bench->opens, attempt);
        send_text(bench, "{\"type\":\"error\",\"code\":\"server_full\",\"message\":\"Busy.\"}");
        assert_string_equal(wait_ms(bench, 600)->problem, "Busy.");
    }
    welcome(bench);
    assert_string_equal(wait_ms(bench, 0)->problem, "");
}

TEST(a_server_that_accepts_and_then_says_nothing_is_tried_again)
{
    Bench *bench = *fixture;
    connect_client(bench);
    wait_ms(bench, 6100);
    wait_ms(bench, 100);
    assert_int_equal(bench->opens, 2);
}

TEST(the_id_of_a_replay_lasts_as_long_as_its_result)
{
    Bench *bench = *fixture;
    connect_client(bench);
    welcome(bench);
    send_text(bench, "{\"type\":\"result\",\"replay\":\"abc\"}");
    assert_string_equal(play_ticks(bench, 2)->replay, "");
    breakout_enter(&bench->game, BREAKOUT_WON);
    assert_string_equal(play_ticks(bench, 2)->replay, "abc");
    breakout_enter(&bench->game, BREAKOUT_COUNTDOWN);
    play_ticks(bench, 2);
    breakout_enter(&bench->game, BREAKOUT_WON);
    assert_string_equal(play_ticks(bench, 2)->replay, "");
}

TEST(every_world_demonstrates_itself_in_real_time_and_skips_a_pause)
{
    Bench *bench = *fixture;
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        client_demonstrate(bench->client, *scene, 3, 1, bench->now_ms);
        for (int frame = 0; frame < 99; frame++)
            wait_ms(bench, 10);
        const Frame *frame = client_frame(bench->client, bench->now_ms);
        assert_int_equal(frame->tick, 60);
        assert_int_equal(frame->standing_count, 3);
        assert_true(frame->shapes.count > 5);
        assert_in_range(wait_ms(bench, 60000)->tick, 60, 76);
    }
    assert_int_equal(bench->opens, 0);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_name_that_was_held_back_is_given_once_a_guests_room_has_no_nicknames),
        CASE(on_other_rules_it_plays_on_without_predicting),
        CASE(a_tick_that_jumps_within_a_stream_is_followed_at_once),
        CASE(a_tick_that_stands_still_is_predicted_again_when_its_input_changes),
        CASE(a_world_that_it_does_not_know_is_reported),
        CASE(a_state_that_breaks_the_rules_is_never_shown_and_three_in_a_row_end_the_link),
        CASE(a_busy_server_is_tried_until_it_has_room),
        CASE(a_server_that_accepts_and_then_says_nothing_is_tried_again),
        CASE(the_id_of_a_replay_lasts_as_long_as_its_result),
        CASE(every_world_demonstrates_itself_in_real_time_and_skips_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
