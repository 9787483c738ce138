/* The hand of a party's intro, in every game. */
#include <math.h>
#include <stdlib.h>

#include "clients/core/client.h"
#include "common/scenes.h"
#include "common/worlds.h"
#include "tests/support/test.h"

enum {
    FRAMES = 300,
    HAND_SHAPES = 12,
};

static const Box AREAS[] = {{5, 5, 350, 300}, {5, 5, 800, 140}, {6, 6, 1000, 390}};

static Client *client;
static double now_ms;

static void teach(const Scene *scene, uint32_t seat, Viewport viewport)
{
    client_create(client);
    client_set_viewport(client, viewport);
    client_teach(client, scene, seat, 1, now_ms);
}

static const Frame *next_frame(void)
{
    now_ms += 1000.0 / 60;
    return client_frame(client, now_ms);
}

/* The steering hand is drawn last, over a spot at its fingertip. */
static Vec2 fingertip_of(const Frame *frame)
{
    const Shape *spot = &frame->shapes.shapes[frame->shapes.count - HAND_SHAPES - 1];
    assert_int_equal(spot->kind, SHAPE_ELLIPSE);
    return vec2(spot->x, spot->y);
}

static void assert_hand_moves_in_view(const Scene *scene, Viewport viewport)
{
    teach(scene, 37, viewport);
    Vec2 first = fingertip_of(next_frame());
    double furthest = 0;
    for (int i = 0; i < FRAMES; i++) {
        const Frame *frame = next_frame();
        Vec2 tip = fingertip_of(frame);
        assert_int_equal(frame->me, 37 % world_max_players(scene->world));
        if (vec2_distance(box_nearest(viewport.area, tip), tip) > 0.01)
            fail_msg("%s: the hand is out of view, at %g, %g", scene->title, tip.x, tip.y);
        furthest = scalar_max(furthest, vec2_distance(first, tip));
    }
    if (furthest < 5)
        fail_msg("%s: the hand does not move", scene->title);
}

TEST(in_every_game_a_hand_moves_and_stays_in_view)
{
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        for (size_t i = 0; i < COUNT_OF(AREAS); i++)
            assert_hand_moves_in_view(*scene, (Viewport){.area = AREAS[i], .touch = i != 2});
    }
}

/* With reduced motion the hand is not eased, so it shows each input exactly. */
TEST(a_pointer_where_the_hand_is_would_give_the_bots_input)
{
    static const char *const GAMES[][2] = {
        {"breakout", "classic"}, {"breakout", "ring"}, {"circles", "catch"}};
    for (size_t game = 0; game < COUNT_OF(GAMES); game++) {
        const Scene *scene = scenes_find(worlds_find(GAMES[game][0], GAMES[game][1]));
        teach(scene, 2, (Viewport){.area = {0, 0, 1900, 1000}, .calm = true});
        int same = 0;
        for (int i = 0; i < FRAMES; i++) {
            const Frame *frame = next_frame();
            Controls controls = {.pointing = true,
                                 .pointer = canvas_to_world(&frame->canvas, fingertip_of(frame))};
            Input shown = scene->steer(frame->view.state, 2, controls);
            Input given = world_player(frame->view.state, 2)->input;
            same +=
                abs(shown.target - given.target) <= 1 && shown.x == given.x && shown.y == given.y;
        }
        /* A bot may rest, or point outside the picture. */
        if (same < FRAMES * 3 / 4)
            fail_msg("%s: the hand is right in %d frames of %d", scene->title, same, FRAMES);
    }
}

TEST(on_a_touch_screen_the_stick_leans_the_way_that_the_fish_is_led)
{
    teach(scenes_find(worlds_find("fishbowl", "feast")), 0,
          (Viewport){.area = AREAS[0], .touch = true, .calm = true});
    for (int i = 0; i < FRAMES; i++) {
        const Frame *frame = next_frame();
        const Shape *base = frame->shapes.shapes + frame->shapes.count;
        while ((--base)->colour != colour_fade(COLOUR_WHITE, 0.2))
            assert_true(base > frame->shapes.shapes);
        Vec2 lean = vec2_unit(vec2_sub(fingertip_of(frame), vec2(base->x, base->y)));
        Vec2 way = vec2_sub(input_position(world_player(frame->view.state, 0)->input),
                            frame->view.bodies->bodies[0].position);
        assert_near(vec2_dot(lean, vec2_unit(way)), 1, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_game_a_hand_moves_and_stays_in_view),
        cmocka_unit_test(a_pointer_where_the_hand_is_would_give_the_bots_input),
        cmocka_unit_test(on_a_touch_screen_the_stick_leans_the_way_that_the_fish_is_led),
    };
    client = malloc(client_size());
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(client);
    return failed;
}
