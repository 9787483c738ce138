#include "common/setup.h"
#include "common/state.h"
#include "common/worlds.h"
#include "server/table/packing.h"
#include "tests/support/test.h"

static AnyState state, copy;

static void deal(const World *world, int players)
{
    Setup setup = setup_default(world);
    world_deal(world, &state, 1, world_default_content(world), &setup);
    for (int seat = 0; seat < players; seat++)
        world_join(world, &state, seat);
}

static void step_with_bots(const World *world, void *game)
{
    const WorldBase *base = game;
    for (uint32_t i = 0; i < base->player_count; i++) {
        int seat = base->players[i].player;
        world_set_input(game, seat, world->bot(game, seat, SKILL_HARD));
    }
    world_step(world, game, world_default_content(world));
}

TEST(a_game_that_is_packed_in_every_tick_plays_as_one_that_never_is)
{
    Buffer packed = {0};
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        Packing packing = packing_of(*world);
        deal(*world, 5);
        copy = state;
        for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
            packing_write(&packing, &copy, &packed);
            assert_true(packing_matches(&packing, buffer_bytes(&packed), &copy));
            packing_read(&packing, buffer_bytes(&packed), &copy);
            step_with_bots(*world, &copy);
            step_with_bots(*world, &state);
            assert_false(packing_matches(&packing, buffer_bytes(&packed), &copy));
            assert_null(state_difference((*world)->fields, &copy, &state));
        }
    }
    buffer_free(&packed);
}

TEST(the_unused_ends_of_arrays_take_no_room_and_make_no_difference)
{
    const World *world = WORLDS[0];
    Packing packing = packing_of(world);
    Buffer packed = {0};
    deal(world, 4);
    packing_write(&packing, &state, &packed);
    assert_true(packed.size < world->state_size / 4);
    state.base.players[4].score++;
    assert_true(packing_matches(&packing, buffer_bytes(&packed), &state));
    state.base.players[3].score++;
    assert_false(packing_matches(&packing, buffer_bytes(&packed), &state));
    buffer_free(&packed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_is_packed_in_every_tick_plays_as_one_that_never_is),
        cmocka_unit_test(the_unused_ends_of_arrays_take_no_room_and_make_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
