#include "state.h"

#include "common/draw/contest_cues.h"
#include "common/draw/cues.h"
#include "common/draw/name_tags.h"
#include "common/scenes.h"

#define GOLD 0xffd75effU

static Box bounds(const void *state)
{
    (void)state;
    return (Box){-5, -5, SIDE + 10, SIDE + 10};
}

static Body body_of(const Game *game, const Dot *dot)
{
    return (Body){.key = dot->player,
                  .position = dot->position,
                  .trail = RADIUS,
                  .colour = colour_of_seat(game, dot->player)};
}

static void bodies(const void *state, int me, BodyList *list)
{
    (void)me;
    const Game *game = state;
    for (uint32_t i = 0; i < game->dot_count; i++)
        bodies_add(list, body_of(game, &game->dots[i]));
}

static void draw_star(Canvas *canvas, Vec2 centre, double radius)
{
    canvas_disc(canvas, centre, radius / 2, GOLD);
}

static void draw_ground(const View *view, Canvas *canvas)
{
    const Game *game = view->confirmed;
    canvas_box(canvas, bounds(game), 4, 0x1a2240ffU);
    draw_star(canvas, game->star, RADIUS);
}

static void draw(const View *view, Canvas *canvas)
{
    const Game *game = view->state;
    NameTags tags = {.size = 3, .within = bounds(game)};
    for (const Dot *dot = game->dots; dot < game->dots + game->dot_count; dot++) {
        Body body = view_body(view, dot->player, body_of(game, dot));
        Vec2 above = {body.position.x, body.position.y - 2 * RADIUS};
        canvas_disc(canvas, body.position, RADIUS, body.colour);
        tags.tags[tags.count++] = (NameTag){dot->player, above, body.position};
    }
    name_tags_draw(&tags, view, canvas);
}

static void legend(const void *state, Legend *rows)
{
    (void)state;
    Canvas icon = legend_add(rows, N_("Star"), N_("A point for whoever reaches it first"));
    draw_star(&icon, vec2(0, 0), 1);
}

static void events(const void *before_state, const void *after_state, int me, EventList *list)
{
    (void)me;
    const Game *before = before_state;
    const Game *after = after_state;
    contest_events(before, after, bounds(after), list);
    if (after->stars != before->stars)
        events_add(list, (Event){.key = after->stars,
                                 .needs_proof = true,
                                 .position = before->star,
                                 .colour = GOLD,
                                 .sparks = 16,
                                 .tone = cue_note(WAVE_SINE, 10, 0.5),
                                 .reach = 10});
}

static Input steer(const void *state, int me, Controls controls)
{
    (void)state;
    (void)me;
    Input input = {.move = (int8_t)controls.move, .move_y = (int8_t)controls.move_y};
    if (controls.pointing && controls.pressed)
        input_point(&input, controls.pointer, true);
    return input;
}

static const Scene GAME_SCENE = {
    .world = &GAME_WORLD,
    .title = "@TITLE@",
    .blurb = N_("Be the first to reach the star."),
    .how_to = {N_("Reach the star before the others."), N_("The most stars win.")},
    .keys_hint = N_("Use the arrows, or hold the mouse button."),
    .touch_hint = N_("Touch where you want to go."),
    .background = 0x0b1020ffU,
    .bounds = bounds,
    .bodies = bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .legend = legend,
    .events = events,
    .status = contest_status,
    .steer = steer,
};

const Scene *const SCENES[] = {&GAME_SCENE, NULL};
