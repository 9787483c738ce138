#include "common/worlds/fishbowl/scene/scene.h"

#include "common/draw/cues.h"
#include "common/draw/name_tags.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds/fishbowl/fishbowl.h"
#include "common/worlds/fishbowl/scene/fish_figure.h"
#include "common/worlds/fishbowl/scene/water.h"

#define LONE_FISH_COLOUR 0xff0400ffU
#define FOOD_COLOUR 0xffe08affU

#define FOCUS_WIDTH 200.0

typedef enum FishbowlKey {
    FISH_BODY,
    FOOD_BODY,
    FLINCH_EVENT,
    MEAL_EVENT,
} FishbowlKey;

enum {
    FLINCH_TICKS = 30,
    FOOD_GROWTH_TICKS = 12,
};

/* A fish's centre keeps within the bowl, so the glass is drawn a fish's radius further out. */
static const Vec2 GLASS = {BOWL_HALF_WIDTH + FISH_RADIUS, BOWL_HALF_HEIGHT + FISH_RADIUS};

static Box bounds(const void *state)
{
    (void)state;
    const double margin = 8;
    return (Box){-GLASS.x - margin, -GLASS.y - margin, 2 * (GLASS.x + margin),
                 2 * (GLASS.y + margin)};
}

static Body fish_body(const Fish *fish)
{
    return (Body){.key = cue_key(FISH_BODY, fish->player, 0),
                  .position = fish->position,
                  .angle = fish_angle(fish)};
}

static void bodies(const void *state, int me, BodyList *list)
{
    (void)me;
    const Fishbowl *bowl = state;
    for (uint32_t i = 0; i < bowl->fish_count; i++)
        bodies_add(list, fish_body(&bowl->fish[i]));
    for (const Food *food = bowl->food; food < bowl->food + bowl->food_count; food++)
        bodies_add(list, (Body){.key = cue_key(FOOD_BODY, food->id, 0),
                                .position = food->position,
                                .colour = FOOD_COLOUR,
                                .alert = true});
}

static Focus focus(const View *view)
{
    const Fishbowl *bowl = view->state;
    Box box = bounds(bowl);
    if (world_player(bowl, view->me) != NULL) {
        Body body = fish_body(&bowl->fish[world_player_index(bowl, view->me)]);
        double x = view_body(view, body.key, body).position.x - FOCUS_WIDTH / 2;
        box.x = scalar_clamp(x, box.x, box.x + box.width - FOCUS_WIDTH);
        box.width = FOCUS_WIDTH;
    }
    return (Focus){box, 2 * FOOD_RADIUS};
}

static void draw_ground(const View *view, Canvas *canvas)
{
    water_draw(view, canvas, GLASS);
}

static void draw_food(const View *view, Canvas *canvas, const Food *food)
{
    uint32_t age = ((const WorldBase *)view->state)->tick - food->tick;
    double radius = FOOD_RADIUS * scalar_min((age + 1.0) / FOOD_GROWTH_TICKS, 1);
    canvas_disc(canvas, food->position, radius * (2.2 + 0.4 * water_sway(view, 5, food->id % 8)),
                colour_fade(FOOD_COLOUR, 0.2));
    canvas_disc(canvas, food->position, radius, FOOD_COLOUR);
}

static Colour fish_colour(const Fishbowl *bowl, const Fish *fish)
{
    return bowl->fish_count == 1 ? LONE_FISH_COLOUR : colour_of_player(fish->player);
}

static double flinch_of(const Fishbowl *bowl, const Fish *fish)
{
    uint32_t age = bowl->base.tick - fish->flinch_tick;
    return fish->flinch_tick != 0 && age < FLINCH_TICKS ? 1 - (double)age / FLINCH_TICKS : 0;
}

static void draw_fish(const View *view, Canvas *canvas, uint32_t index, NameTags *tags)
{
    const Fishbowl *bowl = view->state;
    const Fish *fish = &bowl->fish[index];
    Body body = fish_body(fish);
    body = view_body(view, body.key, body);
    bool mine = fish->player == view->me;
    double effort = scalar_clamp(vec2_length(fish->velocity) / 70, 0.2, 1);
    Colour colour = fish_colour(bowl, fish);
    FishFigure figure = {
        .centre = body.position,
        .angle = body.angle,
        .wag = effort * water_sway(view, 13, fish->player),
        .flinch = flinch_of(bowl, fish),
        .colour = bowl->base.players[index].present ? colour : colour_mix(colour, DEEP_WATER, 0.65),
        .outline = mine ? COLOUR_WHITE : DEEP_WATER,
        .outline_width = mine ? scalar_max(1.1, canvas_pixels(canvas, 1.6)) : 0.6,
    };
    fish_figure_draw(&figure, canvas);

    double lift = FISH_RADIUS + (mine ? 1.0 : 0.3) * tags->size;
    bool fits_above = body.position.y - lift - tags->size / 2 > tags->within.y;
    Vec2 centre = {body.position.x, body.position.y + (fits_above ? -lift : lift)};
    tags->tags[tags->count++] = (NameTag){fish->player, centre, body.position};
}

static void draw(const View *view, Canvas *canvas)
{
    const Fishbowl *bowl = view->state;
    for (uint32_t i = 0; i < bowl->food_count; i++)
        draw_food(view, canvas, &bowl->food[i]);

    NameTags tags = {.size = scalar_max(6.5, canvas_pixels(canvas, 10)),
                     .within = bounds(bowl),
                     .backing = colour_fade(DEEP_WATER, 0.75)};
    for (uint32_t i = 0; i < bowl->fish_count; i++) {
        if (bowl->fish[i].player != view->me)
            draw_fish(view, canvas, i, &tags);
    }
    const Player *me = world_player(bowl, view->me);
    if (me != NULL) {
        if (me->input.touching)
            canvas_ring(canvas, input_position(me->input), vec2(5, 5), 1,
                        colour_fade(COLOUR_WHITE, 0.6));
        draw_fish(view, canvas, (uint32_t)(me - bowl->base.players), &tags);
    }
    name_tags_draw(&tags, view, canvas);
}

/* Events. */

static Event flinch_event(const Fish *fish, bool mine)
{
    return (Event){.key = cue_key(FLINCH_EVENT, fish->player, 0),
                   .position =
                       vec2_sub(fish->position, vec2_scale(vec2_unit(fish->velocity), FISH_RADIUS)),
                   .colour = GLASS_COLOUR,
                   .sparks = 10,
                   .reach = 1.5 * FISH_RADIUS,
                   .tone = {WAVE_SINE, 1320, 880, 140, mine ? 0.4F : 0.12F, 0, NULL}};
}

static Event meal_event(const Fish *fish, uint32_t score, bool mine)
{
    Event event = {.key = cue_key(MEAL_EVENT, fish->player, score),
                   .needs_proof = true,
                   .position = fish->position,
                   .colour = FOOD_COLOUR,
                   .sparks = 12,
                   .reach = 2 * FISH_RADIUS,
                   .tone = cue_note(WAVE_SINE, mine ? 5 + score % 5 : 0, mine ? 0.6 : 0.15)};
    event.tone.to_hz *= 2;
    return event;
}

static void events(const void *before_state, const void *after_state, int me, EventList *list)
{
    const Fishbowl *bowl = after_state;
    for (uint32_t i = 0; i < bowl->fish_count; i++) {
        const Fish *fish = &bowl->fish[i];
        const Player *was = world_player(before_state, fish->player);
        uint32_t score = bowl->base.players[i].score;
        if (fish->flinch_tick == bowl->base.tick)
            events_add(list, flinch_event(fish, fish->player == me));
        if (was != NULL && score > was->score)
            events_add(list, meal_event(fish, score, fish->player == me));
    }
}

static void status(const View *view, Status *status)
{
    const Fishbowl *bowl = view->confirmed;
    status->scored = bowl->fish_count > 1;
    text_copy(status->heading, sizeof status->heading,
              status->scored ? _("Free play: no winner") : _("Free play: no score"));
}

static void legend(const void *state, Legend *rows)
{
    (void)state;
    Canvas icon = legend_add(rows, N_("Your fish"), N_("The one with the white outline"));
    icon.scale /= 1.2 * FISH_RADIUS;
    fish_figure_draw(
        &(FishFigure){.colour = LONE_FISH_COLOUR, .outline = COLOUR_WHITE, .outline_width = 1.1},
        &icon);
    icon = legend_add(rows, N_("Food"), N_("Comes once there are two fish"));
    canvas_disc(&icon, vec2(0, 0), 0.7, colour_fade(FOOD_COLOUR, 0.2));
    canvas_disc(&icon, vec2(0, 0), 0.32, FOOD_COLOUR);
    icon = legend_add(rows, N_("The glass"), N_("Your fish flinches if it bumps it"));
    canvas_ring(&icon, vec2(0, 0), vec2(0.85, 0.5), 0.12, GLASS_COLOUR);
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

const Scene FISHBOWL_SCENE = {
    .world = &FISHBOWL_WORLD,
    .title = N_("Fishbowl"),
    .blurb = N_("Lead your fish to the food before the others, and mind the glass."),
    .keys_hint = N_("Hold the mouse button where your fish should swim, or use the arrows."),
    .touch_hint = N_("Touch and hold where your fish should swim."),
    .background = ROOM_COLOUR,
    .bounds = bounds,
    .bodies = bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Free play: there is no score to beat, no clock and no winner."),
               N_("Try gliding along the glass without a flinch."),
               N_("With a friend or a bot there is food: try to get there first.")},
    .legend = legend,
    .focus = focus,
};
