/* What a player sees on a small screen, in every game, and how a finger steers there. */
#include <math.h>
#include <stdlib.h>

#include "clients/core/client.h"
#include "common/scenes.h"
#include "common/worlds.h"
#include "tests/support/test.h"

enum {
    FRAMES = 900,
    FINGER_RADIUS = 28,
};

static const double FRAME_MS = 1000.0 / 60;
static const double PHONE_PIXELS = 390.0 * 844;
/* tests/clients/web/phone.test.js shows that the page gives its picture at least this much. */
static const Viewport PHONE = {.area = {6, 100, 378, 640}, .touch = true};
static const Viewport PROJECTOR = {.area = {0, 0, 1920, 1080}};

static Client *client;
static double now_ms;

static const Frame *next_frame(void)
{
    now_ms += FRAME_MS;
    return client_frame(client, now_ms);
}

static const Frame *run_frames(int count)
{
    while (count-- > 1)
        next_frame();
    return next_frame();
}

static void play_in_a_full_room(const Scene *scene, Viewport viewport)
{
    client_create(client);
    client_set_viewport(client, viewport);
    client_practise(client, scene, MAX_SEATS, 1, now_ms);
}

static const Scene *scene_of(const char *world, const char *mode)
{
    return scenes_find(worlds_find(world, mode));
}

static Vec2 pixel_of(const Frame *frame, Vec2 point)
{
    return vec2_add(frame->canvas.origin, vec2_scale(point, frame->canvas.scale));
}

static bool holds(Box box, Vec2 point)
{
    return point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
           point.y <= box.y + box.height;
}

static Vec2 middle_of_focus(const Frame *frame)
{
    Box box = frame->scene->focus(&frame->view).box;
    return pixel_of(frame, vec2(box.x + box.width / 2, box.y + box.height / 2));
}

static Input own_input(const Frame *frame)
{
    return world_player(frame->view.state, frame->me)->input;
}

/* A square board that a finger must reach all over cannot fill more than its width allows. */
static bool asks_for_everything(const Frame *frame)
{
    return !world_has_outcome(frame->scene->world) &&
           frame->scene->focus(&frame->view).box.width >=
               frame->scene->bounds(frame->view.state).width;
}

TEST(in_a_full_room_the_picture_fills_half_a_phone_and_a_ball_is_eight_pixels_wide)
{
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        play_in_a_full_room(*scene, PHONE);
        client_use_bot(client, SKILL_NORMAL);
        double least_fill = 1, least_ball = INFINITY;
        for (int i = 0; i < FRAMES; i++) {
            const Frame *frame = next_frame();
            assert_int_equal(frame->standing_count, world_max_players((*scene)->world));
            assert_true(holds(frame->picture, middle_of_focus(frame)));
            least_fill =
                fmin(least_fill, frame->picture.width * frame->picture.height / PHONE_PIXELS);
            least_ball =
                fmin(least_ball, (*scene)->focus(&frame->view).detail * frame->canvas.scale);
        }
        print_message("# %s: %.0f%% of the screen, %.1f px\n", (*scene)->title, 100 * least_fill,
                      least_ball);
        if (asks_for_everything(next_frame()))
            assert_near(next_frame()->picture.width, PHONE.area.width, 1e-6);
        else
            assert_true(least_fill >= 0.5);
        assert_true(least_ball >= 8);
    }
}

/* It is a stick that can rest in a corner, or it has room below the picture. Only where touching
 * a thing is the game itself, as in free play, must it be on the picture. */
TEST(a_finger_can_steer_every_scored_game_from_where_it_hides_nothing)
{
    Vec2 finger = vec2(PHONE.area.x + 60, PHONE.area.y + PHONE.area.height - FINGER_RADIUS);
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        if (!world_has_outcome((*scene)->world))
            continue;
        play_in_a_full_room(*scene, PHONE);
        Input idle = own_input(run_frames(5));
        client_pointer(client, vec2(finger.x + 40, finger.y), POINTER_PRESSED);
        client_pointer(client, finger, POINTER_PRESSED);
        const Frame *frame = run_frames(30);
        assert_false(input_equal(own_input(frame), idle));
        if ((*scene)->steered_by_stick)
            assert_true(vec2_distance(middle_of_focus(frame), finger) > 3 * FINGER_RADIUS);
        else
            assert_true(frame->picture.y + frame->picture.height < finger.y - FINGER_RADIUS);
    }
}

TEST(a_spectator_and_a_player_at_a_projector_see_everything)
{
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        play_in_a_full_room(*scene, PROJECTOR);
        assert_false(run_frames(30)->following);
        client_set_viewport(client, (Viewport){PHONE.area, .whole = true});
        assert_false(next_frame()->following);
        client_set_viewport(client, PHONE);
        client_demonstrate(client, *scene, MAX_SEATS, 1, now_ms);
        const Frame *frame = next_frame();
        Box bounds = (*scene)->bounds(frame->view.state);
        assert_near(frame->picture.width, bounds.width * frame->canvas.scale, 1e-6);
        assert_near(frame->picture.height, bounds.height * frame->canvas.scale, 1e-6);
    }
}

TEST(the_view_follows_smoothly_and_a_finger_that_rests_or_trembles_does_not_chase_it)
{
    play_in_a_full_room(scene_of("breakout", "classic"), PHONE);
    const Frame *frame = run_frames(5);
    assert_true(frame->following);
    double start = frame->canvas.origin.x, largest_move = 0;
    double target = canvas_to_world(&frame->canvas, vec2(370, 700)).x;
    for (int i = 0; i < 180; i++) {
        double before = frame->canvas.origin.x;
        client_pointer(client, vec2(370 + i % 2, 700), POINTER_PRESSED);
        frame = next_frame();
        largest_move = fmax(largest_move, fabs(frame->canvas.origin.x - before));
    }
    assert_true(start - frame->canvas.origin.x > 50);
    assert_true(largest_move < 12);
    assert_near(fixed_to_double(own_input(frame).target), target, 2 / frame->canvas.scale);

    client_pointer(client, vec2(0, 0), POINTER_GONE);
    client_pointer(client, vec2(370, 700), POINTER_PRESSED);
    assert_true(fixed_to_double(own_input(run_frames(2)).target) >
                target + 50 / frame->canvas.scale);
}

static bool has_marker_for(const Frame *frame, const Body *body)
{
    Vec2 at = pixel_of(frame, body->position);
    for (const Shape *shape = frame->shapes.shapes;
         shape < frame->shapes.shapes + frame->shapes.count; shape++) {
        Vec2 tip = vec2(shape->x, shape->y);
        Vec2 base = vec2((shape->u + shape->a) / 2, (shape->v + shape->b) / 2);
        if (shape->kind == SHAPE_TRIANGLE && holds(frame->picture, tip) &&
            vec2_dot(vec2_unit(vec2_sub(tip, base)), vec2_unit(vec2_sub(at, base))) > 0.9999)
            return true;
    }
    return false;
}

TEST(a_marker_at_the_edge_points_to_each_body_that_asks_for_one_and_is_out_of_view)
{
    int marked = 0;
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        play_in_a_full_room(*scene, PHONE);
        for (int i = 0; i < 40; i++) {
            const Frame *frame = run_frames(10);
            const BodyList *list = frame->view.bodies;
            for (const Body *body = list->bodies; body < list->bodies + list->count; body++) {
                if (!body->alert || holds(frame->picture, pixel_of(frame, body->position)))
                    continue;
                assert_true(has_marker_for(frame, body));
                marked++;
            }
        }
    }
    assert_true(marked > 20);
}

TEST(practice_goes_on_past_the_end_of_a_contest)
{
    client_create(client);
    client_practise(client, scene_of("circles", "catch"), 1, 1, now_ms);
    int deals = 0, seconds_left = client_advance(client, now_ms)->seconds_left;
    for (int quarter = 0; quarter < 4 * 200; quarter++) {
        const Frame *frame = client_advance(client, now_ms += 250);
        deals += frame->seconds_left > seconds_left;
        seconds_left = frame->seconds_left;
        assert_int_equal(frame->me, 0);
        assert_false(frame->status.results);
    }
    assert_true(deals >= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            in_a_full_room_the_picture_fills_half_a_phone_and_a_ball_is_eight_pixels_wide),
        cmocka_unit_test(a_finger_can_steer_every_scored_game_from_where_it_hides_nothing),
        cmocka_unit_test(a_spectator_and_a_player_at_a_projector_see_everything),
        cmocka_unit_test(
            the_view_follows_smoothly_and_a_finger_that_rests_or_trembles_does_not_chase_it),
        cmocka_unit_test(
            a_marker_at_the_edge_points_to_each_body_that_asks_for_one_and_is_out_of_view),
        cmocka_unit_test(practice_goes_on_past_the_end_of_a_contest),
    };
    client = malloc(client_size());
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(client);
    return failures;
}
