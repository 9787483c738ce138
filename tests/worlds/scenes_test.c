/* What holds for every entry of SCENES, and what Breakout's must keep back. */
#include "tests/unit/test.h"

#include "common/scenes.h"
#include "common/text.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/classic/scene/scene.h"
#include "tests/unit/crowd.h"

#include <math.h>
#include <string.h>

static const Box PHONE = {0, 0, 390, 700};

static Crowd crowd;
static ShapeList shapes;
static BodyList bodies;

/* Draws and describes `state`, as a front end would have it done. */
static Status show(const Scene *scene, const void *state, const void *confirmed, int me)
{
    View view = {.state = state, .confirmed = confirmed, .bodies = &bodies, .me = me, .time_s = 9};
    for (int player = 0; player < MAX_PLAYERS; player++)
        view.names[player] = player % 2 == 0 ? "Zoë 🐟 with a long name" : "Al";
    bodies.count = shapes.count = shapes.text_size = 0;
    scene->bodies(state, me, &bodies);
    Canvas canvas = canvas_fit(&shapes, scene->bounds(state), PHONE);
    scene->draw_ground(&view, &canvas);
    scene->draw(&view, &canvas);
    Status status = {.lives = -1};
    scene->status(&view, &status);
    return status;
}

static void assert_drawable(void)
{
    assert_in_range(shapes.count, 1, MAX_SHAPES - 1);
    for (const Shape *shape = shapes.shapes; shape < shapes.shapes + shapes.count; shape++) {
        assert_true(isfinite(shape->x + shape->y + shape->u + shape->v + shape->a + shape->b));
        if (shape->kind == SHAPE_TEXT)
            assert_true(utf8_valid(bytes_of_string(shapes.texts + shape->text)));
    }
}

TEST(every_moment_of_play_draws_and_its_bodies_have_keys_of_their_own)
{
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        crowd_start(&crowd, (*scene)->world, 1, MAX_PLAYERS);
        for (int tick = 0; tick < 3000; tick++) {
            crowd_step(&crowd);
            if (tick % 20 != 0)
                continue;
            show(*scene, &crowd.state, &crowd.state, tick / 20 % 17 - 1);
            assert_drawable();
            for (uint32_t i = 0; i < bodies.count; i++) {
                for (uint32_t j = 0; j < i; j++)
                    assert_int_not_equal(bodies.bodies[i].key, bodies.bodies[j].key);
            }
        }
    }
}

/* Sets one number somewhere in the state to a bound or between them, or shortens one array. */
static void disturb(const Field *fields, uint8_t *owner, Random *random)
{
    uint32_t field_total = 0;
    while (fields[field_total].name != NULL)
        field_total++;
    const Field *field = &fields[random_below(random, field_total)];
    if (field_is_number(field)) {
        double min, max;
        field_range(field, &min, &max);
        double share = random_next(random);
        const double values[] = {min, max, 0, 1, 1e-300, floor(min * share + max * (1 - share))};
        field_set_number(field, owner, values[random_below(random, COUNT_OF(values))]);
        return;
    }
    uint32_t count = field->type == FIELD_OBJECT ? 1 : field_count(field, owner);
    if (field->type != FIELD_OBJECT && random_below(random, 8) == 0)
        field_set_count(field, owner, random_below(random, count));
    else if (field->members != NULL && count > 0)
        disturb(field->members, owner + field_element(field, random_below(random, count)), random);
}

static void play_on_from(const Scene *scene, AnyState *state, int me)
{
    static AnyState before;
    static EventList events;
    const World *world = scene->world;
    show(scene, state, &crowd.state, me);
    assert_drawable();
    for (int tick = 0; tick < 3; tick++) {
        memory_copy(&before, state, world->state_size);
        world_set_input(state, me, world->bot(state, me, SKILL_HARD));
        world_step(world, state, world_default_content(world));
        events.count = 0;
        scene->events(&before, state, me, &events);
    }
    world_join(world, state, 9);
    world_leave(world, state, me);
    world_step(world, state, world_default_content(world));
}

/* The sanitizers do most of the asserting. */
TEST(whatever_passes_the_check_is_safe_to_step_and_draw)
{
    static AnyState state;
    Random random = {.seed = 2};
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        const World *world = (*scene)->world;
        int accepted = 0;
        crowd_start(&crowd, world, 2, 4);
        for (int round = 0; round < 3000; round++) {
            crowd_step(&crowd);
            memory_copy(&state, &crowd.state, world->state_size);
            for (uint32_t n = 1 + random_below(&random, 6); n > 0; n--)
                disturb(world->fields, state.bytes, &random);
            if (world_check(world, &state) == NULL) {
                accepted++;
                play_on_from(*scene, &state, round % 4);
            }
        }
        assert_true(accepted > 300);
    }
}

static int count_texts(const char *text)
{
    int count = 0;
    for (const Shape *shape = shapes.shapes; shape < shapes.shapes + shapes.count; shape++)
        count += shape->kind == SHAPE_TEXT && strcmp(shapes.texts + shape->text, text) == 0;
    return count;
}

TEST(among_sixteen_one_label_says_which_is_mine)
{
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        crowd_start(&crowd, (*scene)->world, 3, MAX_PLAYERS);
        for (int player = 0; player < MAX_PLAYERS; player++)
            world_join(crowd.world, &crowd.state, player);
        crowd_step(&crowd);
        show(*scene, &crowd.state, &crowd.state, 11);
        assert_int_equal(count_texts("You"), 1);
        show(*scene, &crowd.state, &crowd.state, NO_PLAYER);
        assert_int_equal(count_texts("You"), 0);
    }
}

TEST(a_predicted_loss_shows_only_once_the_server_has_confirmed_it)
{
    static Breakout confirmed, predicted;
    static EventList events;
    world_start(&BREAKOUT_WORLD, &confirmed, 1, (Bytes){0});
    world_join(&BREAKOUT_WORLD, &confirmed, 0);
    BREAKOUT_WORLD.adopt(&confirmed);
    confirmed.lives = 1;
    confirmed.balls[0].centre = vec2(0.5, 5.79);
    confirmed.balls[0].direction = vec2(0, 1);
    predicted = confirmed;
    world_step(&BREAKOUT_WORLD, &predicted, (Bytes){0});
    assert_int_equal(predicted.phase, BREAKOUT_FAILED);

    Status status = show(&BREAKOUT_SCENE, &predicted, &confirmed, 0);
    assert_int_equal(status.lives, 1);
    assert_string_equal(status.banner, "");
    uint32_t without_ball = shapes.count;
    show(&BREAKOUT_SCENE, &confirmed, &confirmed, 0);
    assert_true(shapes.count > without_ball);

    BREAKOUT_SCENE.events(&confirmed, &predicted, 0, &events);
    assert_true(events.count > 0);
    for (uint32_t i = 0; i < events.count; i++)
        assert_true(events.events[i].needs_proof);
    assert_string_equal(show(&BREAKOUT_SCENE, &predicted, &predicted, 0).banner, "Out of lives");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_moment_of_play_draws_and_its_bodies_have_keys_of_their_own),
        cmocka_unit_test(whatever_passes_the_check_is_safe_to_step_and_draw),
        cmocka_unit_test(among_sixteen_one_label_says_which_is_mine),
        cmocka_unit_test(a_predicted_loss_shows_only_once_the_server_has_confirmed_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
