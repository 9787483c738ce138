#include "clients/core/overview/tile.h"

#include <stdlib.h>

#include "common/scenes.h"
#include "tests/support/test.h"

enum {
    WIDTH = 90,
    HEIGHT = 60,
    TABLES = 3,
};

static void paint(TilePainter *painter, const Scene *scene, const AnyState *state)
{
    static BodyList bodies;
    bodies.count = 0;
    scene->bodies(state, NO_PLAYER, &bodies);
    View view = {.state = state, .confirmed = state, .bodies = &bodies, .me = NO_PLAYER};
    for (int player = 0; player < MAX_SEATS; player++)
        view.names[player] = "";
    tile_paint(painter, scene, view, vec2(WIDTH, HEIGHT));
    assert_int_equal(painter->raster.width * painter->raster.height, WIDTH * HEIGHT);
}

TEST(in_every_world_a_tile_looks_the_same_whatever_was_painted_before_it)
{
    TilePainter *used = calloc(1, sizeof *used);
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        const World *world = (*scene)->world;
        for (uint32_t turn = 0; turn < 4 * TABLES; turn++) {
            static AnyState state;
            uint32_t table = turn / 2 % TABLES;
            world_start(world, &state, 1 + table / 2, world_default_content(world));
            for (uint32_t player = 0; player <= table && player < world_max_players(world);
                 player++)
                world_join(world, &state, (int)player);
            TilePainter *fresh = calloc(1, sizeof *fresh);
            paint(fresh, *scene, &state);
            paint(used, *scene, &state);
            assert_memory_equal(used->pixels, fresh->pixels, sizeof(uint32_t[WIDTH * HEIGHT]));
            assert_memory_not_equal(used->pixels, used->pixels + 1,
                                    sizeof(uint32_t[WIDTH * HEIGHT - 1]));
            free(fresh);
        }
    }
    free(used);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_world_a_tile_looks_the_same_whatever_was_painted_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
