#include "common/worlds/fishbowl/feast/scene/scene.h"

#include "common/arena.h"
#include "common/draw/contest_cues.h"
#include "common/draw/cues.h"
#include "common/draw/marks.h"
#include "common/draw/name_tags.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds/fishbowl/feast/feast.h"
#include "common/worlds/fishbowl/feast/scene/bed.h"
#include "common/worlds/fishbowl/feast/scene/events.h"
#include "common/worlds/fishbowl/feast/scene/food_figure.h"
#include "common/worlds/fishbowl/feast/shoal.h"
#include "common/worlds/fishbowl/scene/fish_figure.h"
#include "common/worlds/fishbowl/scene/water.h"

#define LOSS_COLOUR 0xff6b6bffU
#define GAIN_COLOUR 0x5df0a0ffU
#define FOCUS_REACH 140.0
#define STICK_REACH 120.0

enum {
    FLINCH_TICKS = 30,
};

static Vec2 glass(const Feast *game)
{
    return vec2_add(arena_extent(game->size), vec2(FISH_RADIUS + 3, FISH_RADIUS + 3));
}

static Box bounds(const void *state)
{
    Vec2 half = vec2_add(glass(state), vec2(6, 6));
    return (Box){-half.x, -half.y, 2 * half.x, 2 * half.y};
}

/* Bodies. */

/* NULL for a spectator. */
static const FeastFish *fish_of(const Feast *game, int player)
{
    return world_player(game, player) != NULL ? &game->fish[world_player_index(game, player)]
                                              : NULL;
}

static Body fish_body(const Feast *game, const FeastFish *fish)
{
    return (Body){.key = cue_key(FEAST_FISH_BODY, fish->player, 0),
                  .position = grid_vec2(fish->position),
                  .angle = feast_fish_angle(fish),
                  .trail = feast_is_dashing(fish) ? 1.3 * FISH_RADIUS : 0,
                  .colour = colour_of_seat(game, fish->player)};
}

static bool was_spilt(const FeastFood *food)
{
    return food->spill.x != 0 || food->spill.y != 0;
}

/* Spilt food flies from the fish to its place, and slows as it gets there. */
static Vec2 food_position(const FeastFood *food)
{
    double left = scalar_min((double)food->wait / FEAST_SPILL_TICKS, 1);
    return vec2_sub(grid_vec2(food->position), vec2_scale(grid_vec2(food->spill), left * left));
}

/* Every shrimp and the nearest crumb are bodies, only so that they get markers when out of view. */
static void add_food_alerts(const Feast *game, const FeastFish *own, BodyList *list)
{
    const FeastFood *nearest = NULL;
    double least = 1e9;
    for (const FeastFood *food = game->food; food < game->food + game->food_count; food++) {
        double distance = vec2_distance(grid_vec2(food->position), grid_vec2(own->position));
        nearest = distance < least ? food : nearest;
        least = scalar_min(distance, least);
    }
    for (const FeastFood *food = game->food; food < game->food + game->food_count; food++) {
        if (food->shrimp || food == nearest)
            bodies_add(list, (Body){.key = cue_key(FEAST_FOOD_BODY, food->id, 0),
                                    .position = grid_vec2(food->position),
                                    .colour = food->shrimp ? SHRIMP_COLOUR : CRUMB_COLOUR,
                                    .alert = true});
    }
}

static void bodies(const void *state, int me, BodyList *list)
{
    const Feast *game = state;
    for (uint32_t i = 0; i < game->fish_count; i++)
        bodies_add(list, fish_body(game, &game->fish[i]));
    if (fish_of(game, me) != NULL)
        add_food_alerts(game, fish_of(game, me), list);
}

static Body placed(const View *view, const FeastFish *fish)
{
    Body body = fish_body(view->state, fish);
    return view_body(view, body.key, body);
}

/* Drawing. */

/* Food that is still sinking is faint, in a ring that closes as it arrives. */
static void draw_food(const View *view, Canvas *canvas, const FeastFood *food)
{
    Vec2 at = food_position(food);
    bool sinking = food->wait > 0 && !was_spilt(food);
    food_figure_draw(canvas, at, food->shrimp, water_sway(view, 5, food->id % 8),
                     sinking ? 0.35 : 1);
    if (sinking) {
        double radius = (food->shrimp ? 14 : 4) + 0.16 * food->wait;
        canvas_ring(
            canvas, at, vec2(radius, radius), 0.9,
            colour_fade(food->shrimp ? SHRIMP_COLOUR : CRUMB_COLOUR, 0.8 - 0.005 * food->wait));
    }
}

static void draw_ground(const View *view, Canvas *canvas)
{
    const Feast *game = view->state;
    water_draw(view, canvas, glass(game));
    feast_draw_bed(canvas, glass(game));
    for (uint32_t i = 0; i < game->food_count; i++)
        draw_food(view, canvas, &game->food[i]);
}

/* The figure has one size, so it is drawn on a canvas that is magnified about it. */
static void draw_figure(const Canvas *canvas, FishFigure figure, double radius)
{
    Canvas magnified = *canvas;
    magnified.origin = vec2_add(canvas->origin, vec2_scale(figure.centre, canvas->scale));
    magnified.scale *= radius / FISH_RADIUS;
    figure.centre = vec2(0, 0);
    fish_figure_draw(&figure, &magnified);
}

static double flinch_of(const Feast *game, const FeastFish *fish)
{
    double startled = 1 - (double)(game->base.tick - fish->flinch_tick) / FLINCH_TICKS;
    return feast_is_dazed(fish) ? 0.8 : fish->flinch_tick != 0 ? scalar_max(startled, 0) : 0;
}

static void draw_bubble(Canvas *canvas, Vec2 centre, double radius, double opacity)
{
    canvas_disc(canvas, centre, radius, colour_fade(COLOUR_WHITE, 0.1 * opacity));
    canvas_ring(canvas, centre, vec2(radius, radius), 0.7,
                colour_fade(COLOUR_WHITE, 0.45 * opacity));
    canvas_arc(canvas, centre, 0.82 * radius, -2.6, -1.9, 1.4,
               colour_fade(COLOUR_WHITE, 0.7 * opacity));
}

/* The gauge fills as the dash recharges. */
static void draw_gauge(Canvas *canvas, Vec2 centre, double radius, double share)
{
    canvas_arc(canvas, centre, radius, -TRIG_PI / 2, TRIG_TURN * share - TRIG_PI / 2,
               share < 1 ? 1.3 : 2.2, colour_fade(COLOUR_WHITE, share < 1 ? 0.45 : 0.95));
}

static void draw_fish(const View *view, Canvas *canvas, uint32_t index, NameTags *tags)
{
    const Feast *game = view->state;
    const FeastFish *fish = &game->fish[index];
    const Player *seat = &game->base.players[index];
    Body body = placed(view, fish);
    bool mine = fish->player == view->me;
    double radius = feast_fish_radius(seat->score);
    double effort = scalar_clamp(vec2_length(grid_vec2(fish->velocity)) / 70, 0.2, 1);
    draw_figure(canvas,
                (FishFigure){.centre = body.position,
                             .angle = body.angle,
                             .wag = effort * water_sway(view, 13, fish->player),
                             .flinch = flinch_of(game, fish),
                             .colour = colour_mix(body.colour, DEEP_WATER, seat->present ? 0 : 0.7),
                             .outline = mine || feast_is_dashing(fish) ? COLOUR_WHITE : DEEP_WATER,
                             .outline_width = mine ? 1.4 : 0.6},
                radius);
    int team = world_team(game, fish->player);
    marks_draw_team(canvas, team, body.position, 0.3 * radius, DEEP_WATER);
    marks_draw_team(canvas, team, body.position, 0.22 * radius, COLOUR_WHITE);
    draw_bubble(canvas, body.position, 1.2 * radius, scalar_min(fish->shield / 30.0, 1));
    if (mine) {
        draw_gauge(canvas, body.position, 1.2 * radius + 3,
                   1 - (double)fish->recharge / FEAST_RECHARGE_TICKS);
        marks_draw_locator(view, canvas, body.position, 1.4 * radius, COLOUR_WHITE);
    }
    double drop = mine ? 1.2 * radius + 4 + 1.1 * tags->size : 0.8 * radius + 0.6 * tags->size;
    bool fits_below = body.position.y + drop + tags->size < -tags->within.y;
    Vec2 centre = {body.position.x, body.position.y + (fits_below ? drop : -drop)};
    tags->tags[tags->count++] = (NameTag){fish->player, centre, body.position};
}

/* The leader and the dropped points are read from the confirmed state. */
static void draw_marks(const View *view, Canvas *canvas)
{
    const Feast *confirmed = view->confirmed;
    uint32_t lead_ticks = ((const WorldBase *)view->state)->tick - confirmed->base.tick;
    int leader = marks_leader(confirmed);
    for (uint32_t i = 0; i < confirmed->fish_count; i++) {
        const FeastFish *known = &confirmed->fish[i];
        Vec2 above = placed(view, known).position;
        above.y -= 0.95 * feast_fish_radius(confirmed->base.players[i].score);
        if (known->player == leader)
            marks_draw_crown(canvas, above, 14);
        marks_draw_points(view, canvas,
                          (PointsMark){vec2(above.x, above.y - 8), -known->dropped,
                                       lead_ticks + FEAST_SHIELD_TICKS - known->shield,
                                       known->player == view->me ? 14 : 10, LOSS_COLOUR});
        if (known->player == view->me && known->recharge > 0)
            marks_draw_points(view, canvas,
                              (PointsMark){vec2(above.x + 18, above.y), known->dash_points,
                                           lead_ticks + FEAST_RECHARGE_TICKS - known->recharge, 12,
                                           known->dash_points > 0 ? GAIN_COLOUR : LOSS_COLOUR});
    }
}

static void draw(const View *view, Canvas *canvas)
{
    const Feast *game = view->state;
    double size = view->me == NO_PLAYER ? 0.04 * arena_extent(game->size).y + 3 : 8;
    NameTags tags = {.size = scalar_max(size, canvas_pixels(canvas, 11)),
                     .within = bounds(game),
                     .backing = colour_fade(DEEP_WATER, 0.45)};
    for (uint32_t i = 0; i < game->fish_count; i++) {
        if (game->fish[i].player != view->me)
            draw_fish(view, canvas, i, &tags);
    }
    if (fish_of(game, view->me) != NULL)
        draw_fish(view, canvas, world_player_index(game, view->me), &tags);
    draw_marks(view, canvas);
    name_tags_draw(&tags, view, canvas);
}

/* A legend's picture, in a drop of water that is `reach` from its middle to its edge. */
static Canvas add_row(Legend *legend, const char *name, const char *meaning, double reach)
{
    Canvas icon = legend_add(legend, name, meaning);
    canvas_disc(&icon, vec2(0, 0), 1, DEEP_WATER);
    icon.scale /= reach;
    return icon;
}

static void legend(const void *state, Legend *legend)
{
    (void)state;
    const Vec2 middle = {0, 0};
    FishFigure fish = {
        .colour = colour_of_player(0), .outline = COLOUR_WHITE, .outline_width = 1.4};
    Canvas icon = add_row(legend, N_("Your fish"), N_("A full ring: your dash is ready"), 22);
    fish_figure_draw(&fish, &icon);
    draw_gauge(&icon, middle, 20, 1);
    icon = add_row(legend, N_("Crumb"), N_("1 point, once its ring has closed"), 10);
    food_figure_draw(&icon, middle, false, 0, 1);
    icon = add_row(legend, N_("Shrimp"), N_("5 points"), 17);
    food_figure_draw(&icon, middle, true, 0, 1);
    icon = add_row(legend, N_("Bubble"), N_("Just bumped, and safe for now"), 22);
    fish_figure_draw(&(FishFigure){.colour = colour_of_player(1), .flinch = 0.8}, &icon);
    draw_bubble(&icon, middle, 19, 1);
    icon = add_row(legend, N_("Crown"), N_("The leader, who drops the most"), 10);
    marks_draw_crown(&icon, vec2(0, 4.5), 12);
}

/* The rest. */

static Focus focus(const View *view)
{
    Vec2 at = placed(view, fish_of(view->state, view->me)).position;
    return (Focus){{at.x - FOCUS_REACH, at.y - FOCUS_REACH, 2 * FOCUS_REACH, 2 * FOCUS_REACH},
                   2 * FEAST_CRUMB_RADIUS};
}

static void events(const void *before, const void *after, int me, EventList *list)
{
    contest_events(before, after, bounds(after), list);
    feast_play_events(before, after, me, list);
}

static void status(const View *view, Status *status)
{
    bool finale = world_ticks_left(view->confirmed) <= FEAST_FINALE_TICKS;
    contest_status(view, status);
    text_copy(status->heading, sizeof status->heading, finale ? _("Feeding frenzy!") : _("Feast"));
    if (!world_in_play(view->state))
        text_copy(status->detail, sizeof status->detail, _("Eat the most. Dash into the others!"));
}

/* A mouse leads the fish with no button held, which leaves its button free for the dash. */
static Input steer(const void *state, int me, Controls controls)
{
    const FeastFish *own = fish_of(state, me);
    if (own != NULL && vec2_length(controls.stick) > 0) {
        Vec2 way = vec2_scale(vec2_unit(controls.stick), STICK_REACH);
        return feast_lead_to(vec2_add(grid_vec2(own->position), way), false);
    }
    if (controls.pointing)
        return feast_lead_to(controls.pointer, controls.pressed);
    return (Input){.move = (int8_t)controls.move, .move_y = (int8_t)controls.move_y};
}

const Scene FEAST_SCENE = {
    .world = &FEAST_WORLD,
    .title = N_("Feast"),
    .blurb = N_("Race for the food, and dash into other fish to knock it out of them."),
    .keys_hint = N_("Lead your fish with the mouse or the arrows. Click or press Space to dash."),
    .touch_hint = N_("Hold a finger anywhere and slide it, like a stick. Tap Dash to charge."),
    .background = ROOM_COLOUR,
    .steered_from_below = true,
    .steered_by_stick = true,
    .bounds = bounds,
    .bodies = bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Eat more than anyone else."), N_("A dash costs 1 point, so pick your moment."),
               N_("Dash into a fish: it drops food, and you win as many points.")},
    .legend = legend,
    .focus = focus,
    .lesson = N_("Eat the food, and dash into other fish."),
};
