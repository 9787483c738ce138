#include "tests/common/worlds/checks/pictures.h"

#include "common/text.h"
#include "tests/common/worlds/checks/coverage.h"
#include "tests/support/crowd.h"

#include <math.h>

static const Box PHONE = {0, 0, 390, 700};

static Crowd crowd;
static Showing shown;

const Showing *pictures_show(const Scene *scene, const void *state, const void *confirmed, int me)
{
    View view = {
        .state = state, .confirmed = confirmed, .bodies = &shown.bodies, .me = me, .time_s = 9};
    for (int player = 0; player < MAX_SEATS; player++)
        view.names[player] = player % 2 == 0 ? "Zoë 🐟 with a long name" : "Al";
    shown.bodies.count = shown.shapes.count = shown.shapes.text_size = 0;
    scene->bodies(state, me, &shown.bodies);
    Canvas canvas = canvas_fit(&shown.shapes, scene->bounds(state), PHONE);
    scene->draw_ground(&view, &canvas);
    scene->draw(&view, &canvas);
    shown.status = (Status){.lives = -1};
    scene->status(&view, &shown.status);
    bool follows = scene->focus != NULL && world_player(state, me) != NULL;
    shown.focus = follows ? scene->focus(&view) : (Focus){0};
    return &shown;
}

static void require_listed(const Scene *scene, const char *file)
{
    for (size_t i = 0; i < MAX_ASSETS && scene->assets[i] != NULL; i++) {
        if (string_equal(scene->assets[i], file))
            return;
    }
    check_fail("its scene uses \"%s\", which is not among its `assets`", file);
}

static void require_drawable(const Scene *scene)
{
    const ShapeList *list = &shown.shapes;
    uint32_t tick = crowd.state.base.tick;
    REQUIRE(list->count > 0 && list->count < MAX_SHAPES,
            "tick %u: it draws %u shapes, and must draw from 1 to %d", tick, list->count,
            MAX_SHAPES - 1);
    for (const Shape *shape = list->shapes; shape < list->shapes + list->count; shape++) {
        REQUIRE(isfinite(shape->x + shape->y + shape->u + shape->v + shape->a + shape->b),
                "tick %u: shape %td has a NaN or an infinity", tick, shape - list->shapes);
        if (shape->kind == SHAPE_TEXT)
            REQUIRE(utf8_valid(bytes_of_string(list->texts + shape->text)),
                    "tick %u: a text is not UTF-8", tick);
        if (shape->kind == SHAPE_PICTURE)
            require_listed(scene, list->texts + shape->text);
    }
    Focus focus = shown.focus;
    REQUIRE(isfinite(focus.box.x + focus.box.y + focus.box.width + focus.box.height + focus.detail),
            "tick %u: its focus has a NaN or an infinity", tick);
}

static void require_keys_of_their_own(const BodyList *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        for (uint32_t j = 0; j < i; j++)
            REQUIRE(list->bodies[i].key != list->bodies[j].key,
                    "tick %u: two bodies have the key %u", crowd.state.base.tick,
                    list->bodies[i].key);
    }
}

static void step_and_listen(const Scene *scene, AnyState *state, int me)
{
    static AnyState before;
    static EventList events;
    memory_copy(&before, state, scene->world->state_size);
    world_step(scene->world, state, world_default_content(scene->world));
    events.count = 0;
    scene->events(&before, state, me, &events);
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.events[i].tone.sound != NULL)
            require_listed(scene, events.events[i].tone.sound);
    }
}

static void draw_legend(const Scene *scene)
{
    if (scene->legend == NULL)
        return;
    shown.shapes.count = shown.shapes.text_size = 0;
    legend_draw(&(LegendDef){scene->legend, &crowd.state, scene->background, PHONE, 48},
                &shown.shapes);
    if (shown.shapes.count > 0)
        require_drawable(scene);
}

static void draws_every_moment(const Scene *scene)
{
    uint32_t seats = world_max_players(scene->world);
    crowd_start(&crowd, scene->world, 1, seats);
    for (uint32_t tick = 0; tick < 3000; tick++) {
        int me = (int)(tick / 20 % (seats + 1)) - 1;
        if (tick == 1000) {
            crowd_deal(&crowd);
            crowd_fill(&crowd);
        }
        crowd_act(&crowd);
        step_and_listen(scene, &crowd.state, me);
        if (tick % 20 != 0)
            continue;
        pictures_show(scene, &crowd.state, &crowd.state, me);
        require_drawable(scene);
        require_keys_of_their_own(&shown.bodies);
        draw_legend(scene);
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
    const World *world = scene->world;
    pictures_show(scene, state, &crowd.state, me);
    require_drawable(scene);
    for (int tick = 0; tick < 3; tick++) {
        if (world_player(state, me) != NULL) {
            scene->steer(state, me, (Controls){.move = 1, .pointing = tick > 0, .pressed = true});
            world_set_input(state, me, world->bot(state, me, SKILL_HARD));
        }
        step_and_listen(scene, state, me);
    }
    world_outcome(world, state);
    world_join(world, state, (int)world_max_players(world) - 1);
    world_leave(world, state, me);
    world_step(world, state, world_default_content(world));
}

/* The sanitizers do most of the asserting. */
static void bears_any_valid_state(const Scene *scene)
{
    static AnyState state;
    const World *world = scene->world;
    Random random = {.seed = 2};
    int accepted = 0;
    crowd_start(&crowd, world, 2, 4);
    for (int round = 0; round < 3000; round++) {
        crowd_step(&crowd);
        memory_copy(&state, &crowd.state, world->state_size);
        for (uint32_t n = 1 + random_below(&random, 6); n > 0; n--)
            disturb(world->fields, state.bytes, &random);
        if (world_check(world, &state) == NULL) {
            accepted++;
            play_on_from(scene, &state, round % 4);
        }
    }
    REQUIRE(accepted > 300, "`check` passed only %d of 3,000 states, too few to tell", accepted);
}

static int labels_of_mine(const Scene *scene, int me)
{
    const ShapeList *list = &pictures_show(scene, &crowd.state, &crowd.state, me)->shapes;
    int count = 0;
    for (const Shape *shape = list->shapes; shape < list->shapes + list->count; shape++)
        count += shape->kind == SHAPE_TEXT && string_equal(list->texts + shape->text, "You");
    return count;
}

static void says_which_is_mine(const Scene *scene)
{
    uint32_t seats = world_max_players(scene->world);
    crowd_start(&crowd, scene->world, 3, seats);
    crowd_fill(&crowd);
    crowd_step(&crowd);
    int count = labels_of_mine(scene, (int)(seats * 7 / 10));
    REQUIRE(count == 1, "a player sees %d labels that say \"You\"; name_tags_draw gives one",
            count);
    REQUIRE(labels_of_mine(scene, NO_PLAYER) == 0, "a spectator sees a label that says \"You\"");
}

const Check PICTURE_CHECKS[] = {
    {"every moment of play draws, and its bodies have keys of their own",
     .of_scene = draws_every_moment},
    {"whatever passes the check is safe to step and draw", .of_scene = bears_any_valid_state},
    {"in a full game, one label says which is mine", .of_scene = says_which_is_mine},
    {"the field table holds all that the scene, the bot and the result depend on",
     .of_scene = coverage_check},
    {0},
};
