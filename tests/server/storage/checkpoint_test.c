/* Checkpoints that another release wrote, and damaged ones. */
#include "common/worlds/breakout/classic/breakout.h"
#include "server/storage/checkpoint.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static CheckpointScratch *writer, *reader;
static Breakout game;
static Checkpoint read_back;

static int set_up(void **fixture __attribute__((unused)))
{
    writer = checkpoint_scratch();
    reader = checkpoint_scratch();
    world_start(&BREAKOUT_WORLD, &game, 1, (Bytes){0});
    world_join(&BREAKOUT_WORLD, &game, 0);
    world_add_score(&game, 0, 1234);
    game.homing_at = 3;
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    checkpoint_scratch_free(writer);
    checkpoint_scratch_free(reader);
    return 0;
}

static Bytes written_by(const World *world)
{
    return checkpoint_write(
        writer,
        &(Checkpoint){
            .image = {.world = world, .options = {.seats = 4}, .state = &game, .table_count = 1},
            .progress = {.id = "0123456789abcdef0123456789abcdef"}});
}

TEST(fields_are_found_by_name_whatever_a_release_adds_drops_or_moves)
{
    Field fields[64] = {NUMBER_FIELD("since_dropped", Breakout, board)};
    size_t count = 0, kept = 1;
    while (BREAKOUT_WORLD.fields[count].name != NULL)
        count++;
    while (count-- > 0) {
        if (strcmp(BREAKOUT_WORLD.fields[count].name, "homing_at") != 0)
            fields[kept++] = BREAKOUT_WORLD.fields[count];
    }
    World older = BREAKOUT_WORLD;
    older.fields = fields;
    assert_null(checkpoint_read(reader, written_by(&older), &read_back));
    const Breakout *restored = read_back.image.state;
    assert_int_equal(world_player(restored, 0)->score, 1234);
    assert_memory_equal(restored->bricks.hits, game.bricks.hits, game.bricks.count);
    assert_int_equal(restored->homing_at, field_find(BREAKOUT_WORLD.fields, "homing_at")->initial);
}

TEST(an_unknown_world_and_an_impossible_state_are_refused)
{
    World other = BREAKOUT_WORLD;
    other.name = "pinball";
    assert_string_equal(checkpoint_read(reader, written_by(&other), &read_back),
                        "this release does not have its world");
    game.width = -1;
    assert_string_equal(checkpoint_read(reader, written_by(&BREAKOUT_WORLD), &read_back),
                        "its state breaks this release's rules");
}

TEST(any_cut_and_any_wrong_bit_is_refused)
{
    Bytes bytes = written_by(&BREAKOUT_WORLD);
    uint8_t *data = (uint8_t *)bytes.data;
    for (size_t i = 0; i < bytes.size; i++) {
        assert_non_null(checkpoint_read(reader, (Bytes){data, i}, &read_back));
        data[i] ^= 1 << i % 8;
        assert_non_null(checkpoint_read(reader, bytes, &read_back));
        data[i] ^= 1 << i % 8;
    }
    assert_null(checkpoint_read(reader, bytes, &read_back));
}

#define CHECKPOINT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECKPOINT_TEST(fields_are_found_by_name_whatever_a_release_adds_drops_or_moves),
        CHECKPOINT_TEST(an_unknown_world_and_an_impossible_state_are_refused),
        CHECKPOINT_TEST(any_cut_and_any_wrong_bit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
