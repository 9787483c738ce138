#include "common/worlds/circles/scene/scene.h"

#include "common/draw/cues.h"
#include "common/draw/name_tags.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/trig.h"
#include "common/worlds/circles/circles.h"

#define PAPER 0xffffffffU
#define INK 0x000000ffU
#define LINE_WIDTH 1.5
#define HAND_RADIUS 8.0

typedef enum CirclesKey {
    CIRCLE_BODY,
    LINE_BODY,
    HAND_BODY,
    BOUNCE_EVENT,
    GRAB_EVENT,
} CirclesKey;

enum {
    MAX_CHIMES = 2, /* in one tick; more would be noise */
};

static Box bounds(const void *state)
{
    const Circles *world = state;
    return (Box){0, 0, world->width, world->height};
}

static Colour colour_of(int player)
{
    return player == CIRCLES_NOBODY ? INK : colour_of_player(player);
}

/* Ids shift if the server dropped a circle that was not predicted, so the key includes the
 * owner. */
static Body circle_body(const Circle *circle)
{
    return (Body){.key = cue_key(CIRCLE_BODY, circle->id, (uint32_t)(circle->owner + 1)),
                  .position = circle->centre};
}

static Body line_body(const Circles *world, uint32_t index, int me)
{
    const CirclesLine *line = &world->lines[index];
    return (Body){.key = cue_key(LINE_BODY, index, 0),
                  .position = line->centre,
                  .angle = line->angle,
                  .exactness = me != NO_PLAYER && line->holder == me};
}

static bool is_hand_shown(const Circles *world, uint32_t index)
{
    const Player *player = &world->base.players[index];
    return player->present &&
           (player->input.touching || player->input.hovering || world->hands[index].keyed);
}

static Body hand_body(const CirclesHand *hand, int me)
{
    return (Body){.key = cue_key(HAND_BODY, hand->player, 0),
                  .position = hand->position,
                  .exactness = hand->player == me};
}

static void bodies(const void *state, int me, BodyList *list)
{
    const Circles *world = state;
    for (uint32_t i = 0; i < world->line_count; i++)
        bodies_add(list, line_body(world, i, me));
    for (uint32_t i = 0; i < world->hand_count; i++) {
        if (is_hand_shown(world, i))
            bodies_add(list, hand_body(&world->hands[i], me));
    }
    for (uint32_t i = 0; i < world->circle_count; i++)
        bodies_add(list, circle_body(&world->circles[i]));
}

static Body shown(const View *view, Body body)
{
    return view_body(view, body.key, body);
}

static void draw_ground(const View *view, Canvas *canvas)
{
    canvas_box(canvas, bounds(view->state), CIRCLE_RADIUS, PAPER);
}

static void draw_line(const View *view, Canvas *canvas, uint32_t index)
{
    const Circles *world = view->state;
    const CirclesLine *line = &world->lines[index];
    Body body = shown(view, line_body(world, index, view->me));
    Vec2 half = vec2_scale(trig_direction(body.angle), line->length / 2);
    Vec2 from = vec2_sub(body.position, half);
    Vec2 to = vec2_add(body.position, half);
    if (line->holder != CIRCLES_NOBODY)
        canvas_line(canvas, from, to, 5 * LINE_WIDTH, colour_fade(colour_of(line->holder), 0.45));
    canvas_line(canvas, from, to, LINE_WIDTH, INK);
    canvas_disc(canvas, body.position, 1.4 * LINE_WIDTH, INK);
}

/* It fades at the edge of the paper, where it comes and goes. The viewer's own have a dot. */
static void draw_circle(const View *view, Canvas *canvas, const Circle *circle)
{
    const Circles *world = view->state;
    Vec2 at = shown(view, circle_body(circle)).position;
    double inside =
        scalar_min(scalar_min(at.x, world->width - at.x), scalar_min(at.y, world->height - at.y));
    double opacity = (inside + CIRCLE_RADIUS) / (2 * CIRCLE_RADIUS);
    canvas_disc(canvas, at, CIRCLE_RADIUS, colour_fade(colour_of(circle->owner), opacity));
    if (view->me != NO_PLAYER && circle->owner == view->me)
        canvas_disc(canvas, at, 0.4 * CIRCLE_RADIUS, colour_fade(PAPER, opacity));
}

static void draw_hands(const View *view, Canvas *canvas)
{
    const Circles *world = view->state;
    NameTags tags = {.size = scalar_max(7, canvas_pixels(canvas, 11)),
                     .within = bounds(world),
                     .on_light = true,
                     .backing = colour_fade(PAPER, 0.85)};
    for (uint32_t i = 0; i < world->hand_count; i++) {
        const CirclesHand *hand = &world->hands[i];
        if (!is_hand_shown(world, i))
            continue;
        Vec2 at = shown(view, hand_body(hand, view->me)).position;
        Colour colour = colour_of(hand->player);
        canvas_disc(canvas, at, HAND_RADIUS,
                    colour_fade(colour, hand->grip == CIRCLES_OPEN ? 0.1 : 0.35));
        canvas_ring(canvas, at, vec2(HAND_RADIUS, HAND_RADIUS), 1.2, colour);

        double lift = HAND_RADIUS + 1.15 * tags.size;
        Vec2 centre = {at.x, at.y > lift + tags.size ? at.y - lift : at.y + lift};
        tags.tags[tags.count++] = (NameTag){hand->player, centre, at};
    }
    name_tags_draw(&tags, view, canvas);
}

static void draw(const View *view, Canvas *canvas)
{
    const Circles *world = view->state;
    for (uint32_t i = 0; i < world->line_count; i++)
        draw_line(view, canvas, i);
    for (uint32_t i = 0; i < world->circle_count; i++)
        draw_circle(view, canvas, &world->circles[i]);
    draw_hands(view, canvas);
}

/* A bounce that is higher up plays a higher note, and a faster one plays a louder note. */
static Event chime(const Circles *world, const Circle *circle)
{
    double height = scalar_clamp(1 - circle->centre.y / world->height, 0, 1);
    double volume = scalar_min(vec2_length(circle->velocity) / 20, 0.25);
    Event event = {.key = cue_key(BOUNCE_EVENT, circle->id, circle->bounces),
                   .position = circle->centre,
                   .colour = colour_of(circle->owner),
                   .sparks = circle->owner == CIRCLES_NOBODY ? 0 : 3,
                   .reach = 3 * CIRCLE_RADIUS,
                   .tone = cue_note(WAVE_SINE, (uint32_t)(14 * height), volume)};
    event.tone.duration_ms = 240;
    return event;
}

/* Both lists are oldest first, so one pass pairs them. A circle that merely rolls is silent. */
static void add_chimes(const Circles *before, const Circles *world, EventList *list)
{
    uint32_t chimes = 0;
    uint32_t next = 0;
    for (uint32_t i = 0; i < before->circle_count && next < world->circle_count; i++) {
        const Circle *was = &before->circles[i];
        const Circle *circle = &world->circles[next];
        if (circle->id != was->id)
            continue;
        next++;
        if (circle->bounces != was->bounces && vec2_distance(circle->velocity, was->velocity) > 1 &&
            chimes++ < MAX_CHIMES)
            events_add(list, chime(world, circle));
    }
}

static void events(const void *before_state, const void *after_state, int me, EventList *list)
{
    const Circles *before = before_state;
    const Circles *world = after_state;
    add_chimes(before, world, list);
    for (uint32_t i = 0; i < world->line_count && i < before->line_count; i++) {
        if (me != NO_PLAYER && world->lines[i].holder == me && before->lines[i].holder != me)
            events_add(list, (Event){.key = cue_key(GRAB_EVENT, i, 0),
                                     .tone = cue_note(WAVE_TRIANGLE, 0, 0.4)});
    }
}

static void status(const View *view, Status *status)
{
    (void)view;
    text_copy(status->heading, sizeof status->heading, _("Free play: no score"));
}

static void legend(const void *state, Legend *rows)
{
    (void)state;
    Canvas icon = legend_add(rows, N_("Circle"), N_("Yours have a white dot"));
    canvas_disc(&icon, vec2(0, 0), 0.5, colour_of(0));
    canvas_disc(&icon, vec2(0, 0), 0.2, PAPER);
    icon = legend_add(rows, N_("Line"), N_("It turns by itself; drag it anywhere"));
    canvas_line(&icon, vec2(-0.8, 0.4), vec2(0.8, -0.4), 0.12, INK);
    canvas_disc(&icon, vec2(0, 0), 0.17, INK);
    icon = legend_add(rows, N_("Hand"), N_("Where a player points"));
    canvas_ring(&icon, vec2(0, 0), vec2(0.7, 0.7), 0.12, colour_of(1));
}

/* A phone shows most of the paper, and pans as the finger moves, so that every line is in reach. */
static Focus focus(const View *view)
{
    const double shown_share = 0.84;
    const Circles *world = view->state;
    Box box = bounds(world);
    double x = box.width / 2;
    for (uint32_t i = 0; i < world->hand_count; i++) {
        if (world->hands[i].player == view->me)
            x = scalar_clamp(world->hands[i].position.x, 0, box.width);
    }
    box.x = x * (1 - shown_share);
    box.width *= shown_share;
    return (Focus){box, 2 * CIRCLE_RADIUS};
}

static Input steer(const void *state, int me, Controls controls)
{
    (void)state;
    (void)me;
    Input input = {.move = (int8_t)controls.move,
                   .move_y = (int8_t)controls.move_y,
                   .launch = controls.launch};
    if (controls.pointing)
        input_point(&input, controls.pointer, controls.pressed);
    return input;
}

const Scene CIRCLES_SCENE = {
    .world = &CIRCLES_WORLD,
    .title = N_("Circles"),
    .blurb = N_("Pour circles over spinning lines, and move the lines to catch them."),
    .keys_hint =
        N_("Hold the mouse button to pour, or drag a line. The arrows and Space work too."),
    .touch_hint = N_("Touch empty space to pour circles. Drag a line to move it."),
    .background = 0xe4e8f0ffU,
    .bounds = bounds,
    .bodies = bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Free play: there is no score, no clock and no winner."),
               N_("Try building a slide from the lines, and pouring circles down it."),
               N_("The higher a bounce, the higher its note: try for a tune.")},
    .legend = legend,
    .focus = focus,
};
