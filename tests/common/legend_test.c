/* What games say of themselves, and how a legend is laid out. */
#include <string.h>

#include "common/scenes.h"
#include "common/worlds/breakout/arcade/scene/scene.h"
#include "tests/common/worlds/arcade/stage.h"

static ShapeList shapes;

static Box draw_legend(const Scene *scene, const void *state, Box area)
{
    shapes.count = shapes.text_size = 0;
    return legend_draw(&(LegendDef){scene->legend, state, scene->background, area, 64}, &shapes);
}

static const Shape *text_with(const char *words)
{
    for (const Shape *shape = shapes.shapes; shape < shapes.shapes + shapes.count; shape++) {
        if (shape->kind == SHAPE_TEXT && strstr(shapes.texts + shape->text, words) != NULL)
            return shape;
    }
    return NULL;
}

TEST(every_game_has_lines_and_a_legend_that_fits_any_area)
{
    static const Box AREAS[] = {{10, 20, 370, 400}, {0, 0, 1600, 200}, {0, 0, 300, 90}};
    static AnyState state;
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        world_start((*scene)->world, &state, 1, world_default_content((*scene)->world));
        assert_non_null((*scene)->how_to[0]);
        for (const Box *area = AREAS; area < AREAS + COUNT_OF(AREAS); area++) {
            Box used = draw_legend(*scene, &state, *area);
            assert_true(shapes.count > 0 && used.x >= area->x - 0.01 && used.y == area->y);
            assert_true(used.width <= area->width + 0.01 && used.height <= area->height + 0.01);
            for (const Shape *shape = shapes.shapes; shape < shapes.shapes + shapes.count; shape++)
                assert_true(shape->x >= used.x && shape->x <= used.x + used.width &&
                            shape->y >= used.y && shape->y <= used.y + used.height);
        }
    }
}

TEST(arcade_names_what_is_on_this_level_and_nothing_else)
{
    const Box area = {0, 0, 390, 600};
    Arcade *game = stage_open(1);
    stage_bricks(game, 2, 3, "z#");
    game->bricks.bonuses[stage_cell(game, 2, 3)] = BONUS_STICKY;
    stage_drop(game, '4', vec2(3, 5));
    stage_drop(game, '0', vec2(5, 5));
    Box used = draw_legend(&ARCADE_SCENE, game, area);
    assert_true(text_with("Mends itself") && text_with("Needs an energy ball") &&
                text_with("Sticky") && text_with("Points"));
    assert_true(!text_with("Bomb") && !text_with("Gun"));
    assert_near(used.width / used.height, 7.2 / 6, 0.01);
}

TEST(arcade_shows_one_red_bonus_whether_or_not_the_level_has_any)
{
    const Box area = {0, 0, 390, 600};
    Arcade *game = stage_open(1);
    draw_legend(&ARCADE_SCENE, game, area);
    assert_non_null(text_with("dodge it"));
    stage_drop(game, 'f', vec2(3, 5));
    draw_legend(&ARCADE_SCENE, game, area);
    assert_true(text_with("Frozen") && !text_with("dodge it"));
}

static void draw_for(const Arcade *game, int me, Box window)
{
    static const BodyList no_bodies;
    View view = {
        .state = game, .confirmed = game, .bodies = &no_bodies, .me = me, .window = window};
    for (int player = 0; player < MAX_SEATS; player++)
        view.names[player] = "";
    shapes.count = shapes.text_size = 0;
    Canvas canvas = canvas_fit(&shapes, window, (Box){0, 0, 390, 700});
    ARCADE_SCENE.draw(&view, &canvas);
}

TEST(a_caught_bonus_tells_its_catcher_what_it_does_within_a_phones_view)
{
    Arcade *game = stage_open(MAX_PLAYERS);
    Box window = {28, -2, 14, 22};
    stage_catch(game, 15, 's');
    stage_run(game, 3 * TICKS_PER_SECOND);
    draw_for(game, 14, window);
    assert_null(text_with("holds the ball"));
    draw_for(game, 15, window);
    const Shape *meaning = text_with("holds the ball");
    assert_non_null(meaning);
    assert_true(meaning->x - meaning->v / 2 >= 0 && meaning->x + meaning->v / 2 <= 390.01);
    stage_run(game, TICKS_PER_SECOND);
    draw_for(game, 15, window);
    assert_null(text_with("holds the ball"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_has_lines_and_a_legend_that_fits_any_area),
        cmocka_unit_test(arcade_names_what_is_on_this_level_and_nothing_else),
        cmocka_unit_test(arcade_shows_one_red_bonus_whether_or_not_the_level_has_any),
        cmocka_unit_test(a_caught_bonus_tells_its_catcher_what_it_does_within_a_phones_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
