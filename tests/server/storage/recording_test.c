/* A recording whose store has more or less of it than was thought. */
#include "common/worlds.h"
#include "proto/replay.h"
#include "server/storage/recording.h"
#include "tests/support/test.h"

static const World *world;
static AnyState state, images[HISTORY_IMAGES];
static History history;
static uint8_t scratch[MAX_RECORD_SIZE], delta[MAX_RECORD_SIZE];
static Recording recording;
static Buffer stored;
static Replay replay;

static int set_up(void **fixture __attribute__((unused)))
{
    world = worlds_find("breakout", "classic");
    world_start(world, &state, 1, (Bytes){0});
    world_join(world, &state, 0);
    history = history_create(world->fields, world->state_size, images);
    recording_start(&recording, world, 0, scratch);
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    recording_free(&recording);
    buffer_free(&stored);
    return 0;
}

static void play_and_store(int seconds)
{
    uint8_t space[16];
    BitWriter note = record_begin(space, sizeof space);
    bits_write(&note, NOTE_ROSTER, 8);
    Bytes no_roster = record_end(&note, RECORD_NOTE);
    for (int tick = 1; tick <= seconds * TICKS_PER_SECOND; tick++) {
        world_set_input(&state, 0, world->bot(&state, 0, SKILL_NORMAL));
        world_step(world, &state, (Bytes){0});
        Bytes record = history_write_delta(&history, &state, delta);
        if (recording_needs_keyframe(&recording))
            record = history_write_keyframe(&history, scratch);
        recording_add(&recording, record, no_roster, false);
        if (tick % TICKS_PER_SECOND == 0) {
            buffer_add(&stored, recording_unstored(&recording));
            recording_confirm(&recording, stored.size, scratch);
        }
    }
}

/* Plays what is stored, up to the present, and gives its length in seconds. */
static uint32_t watch(void)
{
    static AnyState shown;
    assert_null(replay_open(&replay, buffer_bytes(&stored), WORLDS));
    while (replay_next(&replay)) {
        assert_true(decoder_state(&replay.decoder, &shown));
        assert_int_equal(shown.base.tick, replay.decoder.history.tick);
    }
    assert_int_equal(shown.base.tick, state.base.tick);
    return replay.frame_count / TICKS_PER_SECOND;
}

TEST(only_the_last_seconds_stay_in_memory)
{
    play_and_store(120);
    assert_int_equal(watch(), 120);
    assert_true(recording.tail.capacity < stored.size / 10);
}

TEST(a_store_that_lost_the_last_seconds_gets_them_again)
{
    play_and_store(12);
    size_t size = stored.size;
    play_and_store(2);
    stored.size = size;
    recording_confirm(&recording, stored.size, scratch);
    play_and_store(1);
    assert_int_equal(watch(), 15);
}

TEST(a_store_that_lost_more_has_a_cut_up_to_the_last_keyframe)
{
    play_and_store(3);
    size_t size = stored.size;
    play_and_store(19);
    stored.size = size;
    recording_confirm(&recording, stored.size, scratch);
    play_and_store(8);
    assert_int_equal(watch(), 3 + 10);
}

TEST(a_store_that_lost_all_has_a_file_from_the_last_keyframe)
{
    play_and_store(22);
    stored.size = 0;
    recording_confirm(&recording, 0, scratch);
    play_and_store(8);
    assert_int_equal(watch(), 10);
}

#define RECORDING_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RECORDING_TEST(only_the_last_seconds_stay_in_memory),
        RECORDING_TEST(a_store_that_lost_the_last_seconds_gets_them_again),
        RECORDING_TEST(a_store_that_lost_more_has_a_cut_up_to_the_last_keyframe),
        RECORDING_TEST(a_store_that_lost_all_has_a_file_from_the_last_keyframe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
