/* What arcade's scene shows, and to whom. */
#include "common/worlds/breakout/arcade/scene/bonus_looks.h"
#include "common/worlds/breakout/arcade/scene/scene.h"
#include "tests/common/worlds/arcade/stage.h"

#include <string.h>

static ShapeList shapes;

static View view_of(const Arcade *state, const Arcade *confirmed, int me)
{
    static const BodyList no_bodies;
    View view = {.state = state, .confirmed = confirmed, .bodies = &no_bodies, .me = me};
    for (int player = 0; player < MAX_PLAYERS; player++)
        view.names[player] = "";
    return view;
}

static Canvas blank_canvas(Box world)
{
    shapes.count = shapes.text_size = 0;
    return canvas_fit(&shapes, world, (Box){0, 0, 1920, 1080});
}

/* Two pictures are the same if their hashes are. */
static uint64_t hash_of_picture(void)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < shapes.count * sizeof(Shape); i++)
        hash = hash * 1099511628211U + ((const uint8_t *)shapes.shapes)[i];
    for (size_t i = 0; i < shapes.text_size; i++)
        hash = hash * 1099511628211U + (uint8_t)shapes.texts[i];
    return hash;
}

static uint64_t draw_ground(const Arcade *game, int me)
{
    View view = view_of(game, game, me);
    Canvas canvas = blank_canvas(ARCADE_SCENE.bounds(game));
    ARCADE_SCENE.draw_ground(&view, &canvas);
    return hash_of_picture();
}

static uint32_t shapes_in_front(const Arcade *state, const Arcade *confirmed)
{
    View view = view_of(state, confirmed, 0);
    Canvas canvas = blank_canvas(ARCADE_SCENE.bounds(state));
    ARCADE_SCENE.draw(&view, &canvas);
    return shapes.count;
}

static void assert_all_differ(const uint64_t *pictures, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (pictures[i] == pictures[j])
                fail_msg("kinds %zu and %zu look the same", j, i);
        }
    }
}

TEST(every_bonus_and_every_brick_has_a_look_of_its_own)
{
    uint64_t pictures[BONUS_COUNT + BRICK_KIND_COUNT];
    for (int bonus = 0; bonus < BONUS_COUNT; bonus++) {
        Canvas canvas = blank_canvas((Box){0, 0, 1, 1});
        bonus_looks_draw(&canvas, bonus, vec2(0.5, 0.5), 1);
        pictures[bonus] = hash_of_picture();
        assert_true(bonus == BONUS_NONE || bonus_looks_title(bonus)[0] != '\0');
    }
    assert_all_differ(pictures, BONUS_COUNT);

    for (int kind = 0; kind < BRICK_KIND_COUNT; kind++) {
        Arcade *game = stage_open(1);
        game->bricks.kinds[20] = (uint8_t)kind;
        game->bricks.hits[20] = BRICK_TYPES[kind].hits - (kind == BRICK_HIDDEN);
        pictures[kind] = draw_ground(game, 0);
    }
    assert_all_differ(pictures, BRICK_KIND_COUNT);
}

TEST(a_hidden_brick_shows_after_its_first_hit_and_glimmers_if_nothing_else_is_left)
{
    Arcade *game = stage_open(1);
    uint64_t without = draw_ground(game, 0);
    stage_bricks(game, 5, 5, "v");
    assert_true(draw_ground(game, 0) == without);
    stage_hit(game, 5, 5);
    assert_true(draw_ground(game, 0) != without);

    game = stage_open(1);
    stage_bricks(game, 0, 0, ".");
    without = draw_ground(game, 0);
    stage_bricks(game, 5, 5, "v");
    assert_true(draw_ground(game, 0) != without);
}

TEST(darkness_hides_the_bricks_from_its_catcher_alone_for_20_seconds)
{
    Arcade *game = stage_open(2);
    stage_bricks(game, 0, 1, "dddddddddddddd");
    uint64_t lit = draw_ground(game, 0);
    uint32_t lit_count = shapes.count;
    stage_catch(game, 0, 'd');
    stage_run(game, 20 * TICKS_PER_SECOND - 1);
    draw_ground(game, 0);
    assert_true(shapes.count <= lit_count - 14);
    assert_true(draw_ground(game, 1) == lit);
    assert_true(draw_ground(game, NO_PLAYER) == lit);
    stage_run(game, 1);
    assert_true(draw_ground(game, 0) == lit);
}

TEST(a_lost_ball_and_its_life_wait_for_the_servers_word)
{
    Arcade *game = stage_open(1);
    uint32_t without_a_ball = shapes_in_front(game, game);
    stage_ball(game, vec2(1, game->height + 0.1), vec2(0, 1));
    static Arcade confirmed;
    confirmed = *game;
    stage_run(game, 1);
    assert_int_equal(game->lives, 4);

    assert_int_equal(shapes_in_front(game, &confirmed), without_a_ball);
    assert_true(shapes_in_front(game, game) > without_a_ball);
    View view = view_of(game, &confirmed, 0);
    Status status = {0};
    ARCADE_SCENE.status(&view, &status);
    assert_int_equal(status.lives, 5);
    EventList events = {0};
    ARCADE_SCENE.events(&confirmed, game, 0, &events);
    assert_int_equal(events.count, 1);
    assert_true(events.events[0].needs_proof);
}

TEST(the_end_of_a_level_waits_for_the_servers_word)
{
    Arcade *game = stage_open(1);
    static Arcade confirmed;
    confirmed = *game;
    stage_hit(game, 0, 0);
    View view = view_of(game, &confirmed, 0);
    Status status = {0};
    ARCADE_SCENE.status(&view, &status);
    assert_false(status.results);
    view.confirmed = game;
    ARCADE_SCENE.status(&view, &status);
    assert_true(status.results);
}

TEST(the_fullest_board_fits_the_list_of_shapes)
{
    Arcade *game = stage_open(MAX_PLAYERS);
    memset(game->bricks.kinds, BRICK_HEALING_3, game->bricks.count);
    memset(game->bricks.hits, 3, game->bricks.count);
    while (game->drop_count < ARCADE_MAX_DROPS)
        stage_drop(game, 'g', vec2(5, 10));
    while (game->ball_count < ARCADE_MAX_BALLS)
        stage_ball(game, vec2(5, 10), vec2(0, 1));
    draw_ground(game, 0);
    uint32_t ground = shapes.count;
    uint32_t trails = 16 * ARCADE_MAX_BALLS;
    assert_in_range(ground + trails + shapes_in_front(game, game), 1, MAX_SHAPES - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bonus_and_every_brick_has_a_look_of_its_own),
        cmocka_unit_test(
            a_hidden_brick_shows_after_its_first_hit_and_glimmers_if_nothing_else_is_left),
        cmocka_unit_test(darkness_hides_the_bricks_from_its_catcher_alone_for_20_seconds),
        cmocka_unit_test(a_lost_ball_and_its_life_wait_for_the_servers_word),
        cmocka_unit_test(the_end_of_a_level_waits_for_the_servers_word),
        cmocka_unit_test(the_fullest_board_fits_the_list_of_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
