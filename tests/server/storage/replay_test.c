/* Replays as the server records them and a client plays them. */
#include "clients/core/client.h"
#include "common/random.h"
#include "common/state.h"
#include "common/worlds.h"
#include "proto/checksum.h"
#include "proto/replay.h"
#include "tests/server/storage/storage_fixture.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SECOND TICKS_PER_SECOND
#define FRAME_MS (1000.0 / SECOND)
#define MAX_TICKS (30 * 60 * SECOND)

typedef struct Filmed {
    Buffer file;
    const World *world;
    uint32_t ticks;
    uint64_t seen[MAX_TICKS]; /* the hash of each state that a live spectator got */
} Filmed;

static Filmed long_game, short_game;
static Replay replay;
static AnyState state;
static Client *client;

static void note_state(Filmed *filmed, const Peer *spectator)
{
    assert_true(decoder_state(spectator->decoder, &state));
    filmed->world = spectator->decoder->world;
    assert_true(filmed->ticks < MAX_TICKS);
    assert_int_equal(spectator->decoder->history.tick, filmed->ticks + 1);
    filmed->seen[filmed->ticks++] = state_hash(filmed->world->fields, &state);
}

static void keep_replay(Filmed *filmed, StorageFixture *storage, const Peer *spectator)
{
    storage_fixture_run(storage, 1); /* in which the result is stored */
    filmed->file =
        storage_fixture_replay(storage, json_string(peer_last(spectator, "result"), "replay"));
    storage_fixture_destroy(storage);
}

/* Four people, whose mice follow a bot's aim and never rest: the most that a stream has to carry.
 */
static void film_long_game(void)
{
    StorageFixture *storage = storage_fixture_create(BACKEND_MEMORY, (RecorderDef){0});
    Peer *players[4];
    for (int i = 0; i < 4; i++)
        players[i] = rig_join_binary(storage->rig, "a", "'world':'breakout','options':{'seed':1}");
    Peer *spectator = rig_join_binary(storage->rig, "a", "'role':'spectator','rate':60");
    while (!storage_fixture_is_over(storage, "a")) {
        RoomImage image = storage_fixture_image(storage, "a");
        for (uint32_t i = 0; i < 4; i++) {
            Input aim = image.world->bot(image.state, (int)i, SKILL_HARD);
            double tremor = (double)(random_bits(3, i, long_game.ticks) % 64) / 256;
            peer_send(players[i], "{'type':'input','target':%f}",
                      fixed_to_double(aim.target) + tremor);
        }
        storage_fixture_run(storage, 1);
        note_state(&long_game, spectator);
    }
    keep_replay(&long_game, storage, spectator);
}

/* Zoë comes after one second, and leaves after two. */
static void film_short_game(void)
{
    StorageFixture *storage = storage_fixture_create(BACKEND_MEMORY, (RecorderDef){0});
    Peer *spectator =
        rig_join_binary(storage->rig, "a", "'role':'spectator','rate':60," SHORT_GAME("'bots':1"));
    Peer *visitor = NULL;
    while (!storage_fixture_is_over(storage, "a")) {
        if (short_game.ticks == SECOND)
            visitor = rig_join(storage->rig, "a", "'name':'Zoë'");
        if (short_game.ticks == 2 * SECOND)
            peer_send(visitor, "{'type':'leave'}");
        storage_fixture_run(storage, 1);
        note_state(&short_game, spectator);
    }
    keep_replay(&short_game, storage, spectator);
}

static int film(void **fixture __attribute__((unused)))
{
    film_long_game();
    film_short_game();
    client = client_create(malloc(client_size()));
    client_set_viewport(client, (Viewport){.area = {0, 0, 800, 600}});
    return 0;
}

static int clear_up(void **fixture __attribute__((unused)))
{
    buffer_free(&long_game.file);
    buffer_free(&short_game.file);
    free(client);
    return 0;
}

static void assert_next_is(const Filmed *filmed, uint32_t frame)
{
    assert_true(replay_next(&replay));
    assert_true(decoder_state(&replay.decoder, &state));
    if (state_hash(filmed->world->fields, &state) != filmed->seen[frame])
        fail_msg("frame %u is not what the spectator saw", frame);
}

TEST(the_checksum_is_the_usual_crc32)
{
    assert_int_equal(checksum(bytes_of_string("123456789")), 0xcbf43926);
}

TEST(a_replay_gives_the_states_that_a_spectator_got_also_after_seeking)
{
    const Filmed *games[] = {&long_game, &short_game};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const Filmed *game = games[i];
        assert_null(replay_open(&replay, buffer_bytes(&game->file), WORLDS));
        assert_int_equal(replay.frame_count, game->ticks);
        for (uint32_t frame = 0; frame < game->ticks; frame++)
            assert_next_is(game, frame);
        assert_false(replay_next(&replay));

        const uint32_t edges[] = {game->ticks - 1, 0,          1,
                                  5 * SECOND - 1,  5 * SECOND, 5 * SECOND + 1};
        for (uint32_t seek = 0; seek < 60; seek++) {
            uint32_t to =
                seek < COUNT_OF(edges) ? edges[seek] : random_bits(4, 0, seek) % game->ticks;
            assert_true(replay_seek(&replay, to));
            for (uint32_t frame = to; frame < to + 10 && frame < game->ticks; frame++)
                assert_next_is(game, frame);
        }
    }
}

TEST(five_minutes_of_four_players_take_under_a_megabyte)
{
    assert_true(long_game.ticks >= 5 * 60 * SECOND);
    assert_null(replay_open(&replay, buffer_bytes(&long_game.file), WORLDS));
    assert_true(replay_seek(&replay, 5 * 60 * SECOND));
    size_t size = long_game.file.size - replay.rest.size;
    print_message("five minutes of four players: %zu bytes\n", size);
    assert_true(size < 1000000);
}

TEST(a_file_that_is_cut_off_anywhere_plays_as_far_as_it_goes)
{
    uint32_t frames = 0;
    for (size_t size = 0; size <= short_game.file.size; size++) {
        const char *problem = replay_open(&replay, (Bytes){short_game.file.data, size}, WORLDS);
        if (frames == 0 && problem != NULL) {
            assert_string_not_equal(problem, REPLAY_DAMAGED);
            continue;
        }
        assert_null(problem);
        assert_in_range(replay.frame_count, frames, frames + 1);
        if (replay.frame_count > frames && frames % 16 == 0) {
            assert_true(replay_seek(&replay, frames));
            assert_next_is(&short_game, frames);
        }
        frames = replay.frame_count;
    }
    assert_int_equal(frames, short_game.ticks);
}

TEST(a_bit_that_is_wrong_anywhere_is_an_error)
{
    for (size_t i = 0; i < short_game.file.size; i++) {
        short_game.file.data[i] ^= 1 << i % 8;
        if (replay_open(&replay, buffer_bytes(&short_game.file), WORLDS) == NULL)
            fail_msg("byte %zu can be damaged unnoticed", i);
        short_game.file.data[i] ^= 1 << i % 8;
    }
}

TEST(a_few_bytes_after_the_end_change_nothing)
{
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        Buffer file = {0};
        buffer_add(&file, buffer_bytes(&short_game.file));
        buffer_add(&file, (Bytes){(uint8_t[]){(uint8_t)byte, '\r', '\n', 0}, 4});
        assert_null(replay_open(&replay, buffer_bytes(&file), WORLDS));
        assert_int_equal(replay.frame_count, short_game.ticks);
        buffer_free(&file);
    }
}

static void assert_shows(const Frame *frame, const Filmed *filmed, uint32_t expected)
{
    assert_int_equal(frame->link, LINK_LIVE);
    assert_near(frame->position_ms, expected * FRAME_MS, 1e-6);
    assert_int_equal(state_hash(filmed->world->fields, frame->view.state),
                     filmed->seen[frame->tick]);
    assert_in_range(frame->tick, expected, expected + 1);
    assert_true(frame->shapes.count > 0);
}

TEST(a_client_plays_pauses_hurries_seeks_and_stays_at_the_end)
{
    client_play_replay(client, buffer_bytes(&long_game.file), 1000);
    assert_shows(client_frame(client, 1000), &long_game, 0);
    assert_shows(client_frame(client, 1100), &long_game, 6);
    client_set_speed(client, 0);
    assert_shows(client_frame(client, 1200), &long_game, 6);
    client_seek(client, 100000);
    assert_shows(client_frame(client, 1300), &long_game, 6000);
    client_set_speed(client, 4);
    assert_shows(client_frame(client, 1400), &long_game, 6024);
    client_seek(client, 1e300);
    const Frame *frame = client_frame(client, 1500);
    assert_shows(frame, &long_game, long_game.ticks - 1);
    assert_near(frame->position_ms, frame->duration_ms, 0);
    assert_true(frame->status.results);
    assert_string_equal(frame->status.action, "");
    client_seek(client, -5);
    assert_shows(client_frame(client, 1500), &long_game, 0);
}

TEST(a_client_names_whoever_sat_there_at_the_time)
{
    client_play_replay(client, buffer_bytes(&short_game.file), 0);
    const struct {
        double position_ms;
        const char *second_seat;
    } moments[] = {{1500, "Zoë"}, {500, ""}, {1000, "Zoë"}, {2000, ""}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        client_seek(client, moments[i].position_ms);
        const Frame *frame = client_frame(client, 0);
        assert_string_equal(frame->view.names[1], moments[i].second_seat);
        assert_string_equal(frame->standings[0].name, "Bot 1");
        assert_true(frame->standings[0].bot);
    }
}

TEST(a_client_says_what_is_wrong_with_a_file)
{
    const char *const cases[][2] = {
        {"", "not a Carom replay"},
        {"<!doctype html>", "not a Carom replay"},
        {REPLAY_SIGNATURE "\2", "newer release"},
        {REPLAY_SIGNATURE "\1", "cut off"},
        {REPLAY_SIGNATURE "\1 and then no block at all", "damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client_play_replay(client, bytes_of_string(cases[i][0]), 0);
        client_seek(client, 100);
        const Frame *frame = client_frame(client, 100);
        assert_int_equal(frame->link, LINK_FAILED);
        assert_string_equal(frame->problem_code, "bad_replay");
        assert_non_null(strstr(frame->problem, cases[i][1]));
        assert_null(frame->scene);
    }
}

TEST(a_replay_begins_when_the_first_player_comes)
{
    StorageFixture *storage = storage_fixture_create(BACKEND_MEMORY, (RecorderDef){0});
    Peer *screen = rig_join_binary(storage->rig, "a", "'role':'spectator'," SHORT_GAME("'seed':1"));
    storage_fixture_run(storage, 3 * SECOND);
    Peer *player = rig_join_binary(storage->rig, "a", "");
    while (!storage_fixture_is_over(storage, "a")) {
        RoomImage image = storage_fixture_image(storage, "a");
        Input aim = image.world->bot(image.state, 0, SKILL_HARD);
        peer_send(player, "{'type':'input','target':%f}", fixed_to_double(aim.target));
        storage_fixture_run(storage, 1);
    }
    int64_t played = storage_fixture_image(storage, "a").tick - 3 * SECOND;
    storage_fixture_run(storage, 1);
    Buffer file =
        storage_fixture_replay(storage, json_string(peer_last(screen, "result"), "replay"));
    client_play_replay(client, (Bytes){file.data, file.size}, 0);
    assert_near(client_frame(client, 0)->duration_ms, (double)played * FRAME_MS, 2 * FRAME_MS);
    buffer_free(&file);
    storage_fixture_destroy(storage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_the_usual_crc32),
        cmocka_unit_test(a_replay_gives_the_states_that_a_spectator_got_also_after_seeking),
        cmocka_unit_test(five_minutes_of_four_players_take_under_a_megabyte),
        cmocka_unit_test(a_file_that_is_cut_off_anywhere_plays_as_far_as_it_goes),
        cmocka_unit_test(a_bit_that_is_wrong_anywhere_is_an_error),
        cmocka_unit_test(a_few_bytes_after_the_end_change_nothing),
        cmocka_unit_test(a_client_plays_pauses_hurries_seeks_and_stays_at_the_end),
        cmocka_unit_test(a_client_names_whoever_sat_there_at_the_time),
        cmocka_unit_test(a_client_says_what_is_wrong_with_a_file),
        cmocka_unit_test(a_replay_begins_when_the_first_player_comes),
    };
    return cmocka_run_group_tests(tests, film, clear_up);
}
