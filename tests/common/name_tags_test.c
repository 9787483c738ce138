/* Names and team shapes on the boards of the contests. */
#include "common/draw/marks.h"
#include "common/draw/name_tags.h"
#include "common/scenes.h"
#include "common/setup.h"
#include "common/worlds/breakout/ring/board.h"
#include "common/worlds/breakout/ring/scene/scene.h"
#include "tests/support/test.h"

#include <string.h>

static AnyState state;
static ShapeList shapes;
static BodyList bodies;

static View deal(const Scene *scene, int players, uint32_t teams, int me, const char *name)
{
    world_deal(scene->world, &state, 1, (Bytes){0}, &(Setup){.seconds = 90, .teams = teams});
    for (int player = 0; player < players; player++)
        world_join(scene->world, &state, player);
    for (int tick = 0; tick < COUNTDOWN_TICKS; tick++)
        world_step(scene->world, &state, (Bytes){0});
    View view = {.state = &state, .confirmed = &state, .bodies = &bodies, .me = me};
    for (int player = 0; player < MAX_SEATS; player++)
        view.names[player] = name;
    shapes.count = shapes.text_size = bodies.count = 0;
    scene->bodies(&state, me, &bodies);
    return view;
}

static const Shape *text_of(const char *words)
{
    for (const Shape *shape = shapes.shapes; shape < shapes.shapes + shapes.count; shape++) {
        if (shape->kind == SHAPE_TEXT && strcmp(shapes.texts + shape->text, words) == 0)
            return shape;
    }
    return NULL;
}

static void assert_names_clear_the_rim(int players, uint32_t teams, int me, const char *name)
{
    View view = deal(&RING_SCENE, players, teams, me, name);
    Canvas canvas = {.list = &shapes, .scale = 1};
    RING_SCENE.draw(&view, &canvas);
    double paddles_back = ring_board((const Ring *)&state)->radius + 1.4;
    int names = 0;
    for (const Shape *text = shapes.shapes; text < shapes.shapes + shapes.count; text++) {
        if (text->kind != SHAPE_TEXT)
            continue;
        names++;
        Box box = {text->x - text->v / 2, text->y - text->u / 2, text->v, text->u};
        if (vec2_length(box_nearest(box, vec2(0, 0))) < paddles_back)
            fail_msg("%d players in %u teams: %s covers the rim", players, teams, name);
    }
    assert_true(names > players / 2);
}

TEST(no_name_in_ring_reaches_where_a_paddle_can_be)
{
    static const char *const NAMES[] = {"Al", "Muhammad Abdullah", "山田太郎左衛門尉景元さん"};
    for (int players = 2; players <= MAX_SEATS; players++) {
        for (size_t name = 0; name < COUNT_OF(NAMES); name++) {
            assert_names_clear_the_rim(players, 0, NO_PLAYER, NAMES[name]);
            assert_names_clear_the_rim(players, 3, 1, NAMES[name]);
        }
    }
}

TEST(the_leader_keeps_a_tag_in_a_heap_also_beside_the_viewers_own)
{
    for (int me = NO_PLAYER; me <= 0; me++) {
        View view = deal(&RING_SCENE, 4, 0, me, "Other");
        view.names[3] = "Leader";
        world_add_score(&state, 3, 1);
        NameTags tags = {.size = 10, .within = {-100, -100, 200, 200}, .count = 4};
        for (int player = 0; player < 4; player++)
            tags.tags[player] = (NameTag){.player = player, .centre = {0, 95}};
        name_tags_draw(&tags, &view, &(Canvas){.list = &shapes, .scale = 1});
        const Shape *leader = text_of("Leader");
        assert_non_null(leader);
        assert_int_equal(leader->colour & 0xff, 0xff);
        assert_true(me == NO_PLAYER || scalar_abs(text_of("You")->y - leader->y) >= tags.size);
    }
}

/* Counts each kind of shape that the board has when every player is on `team`. */
static uint64_t kinds_drawn(const Scene *scene, int team)
{
    View view = deal(scene, 4, MAX_TEAMS, NO_PLAYER, "");
    for (uint32_t i = 0; i < state.base.player_count; i++)
        state.base.players[i].team = (uint8_t)team;
    Canvas canvas = {.list = &shapes, .scale = 4};
    scene->draw_ground(&view, &canvas);
    scene->draw(&view, &canvas);
    uint64_t counts = 0;
    for (uint32_t i = 0; i < shapes.count; i++)
        counts += UINT64_C(1) << 9 * shapes.shapes[i].kind;
    return counts;
}

TEST(without_colours_or_names_the_teams_of_every_game_still_differ)
{
    int games = 0;
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        if ((*scene)->world->max_teams < MAX_TEAMS)
            continue;
        games++;
        for (int team = 1; team < MAX_TEAMS; team++) {
            for (int other = 0; other < team; other++) {
                if (kinds_drawn(*scene, team) == kinds_drawn(*scene, other))
                    fail_msg("%s: teams %d and %d look alike", (*scene)->title, other, team);
            }
        }
    }
    assert_true(games >= 3);
}

TEST(a_name_tag_begins_with_its_teams_shape)
{
    static const ShapeKind KINDS[] = {SHAPE_ELLIPSE, SHAPE_BOX, SHAPE_TRIANGLE, SHAPE_TRIANGLE};
    for (int player = 0; player < MAX_TEAMS; player++) {
        View view = deal(&RING_SCENE, MAX_TEAMS, MAX_TEAMS, NO_PLAYER, "Al");
        NameTags tags = {.size = 10, .within = {-100, -100, 200, 200}, .count = 1};
        tags.tags[0].player = player;
        name_tags_draw(&tags, &view, &(Canvas){.list = &shapes, .scale = 1});
        const Shape *name = text_of("Al"), *mark = name - 1;
        assert_int_equal(mark->kind, KINDS[world_team(&state, player)]);
        assert_true(mark->x < name->x - name->v / 2 && mark->colour == name->colour);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_name_in_ring_reaches_where_a_paddle_can_be),
        cmocka_unit_test(the_leader_keeps_a_tag_in_a_heap_also_beside_the_viewers_own),
        cmocka_unit_test(without_colours_or_names_the_teams_of_every_game_still_differ),
        cmocka_unit_test(a_name_tag_begins_with_its_teams_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
