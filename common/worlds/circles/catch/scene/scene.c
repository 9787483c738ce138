#include "common/worlds/circles/catch/scene/scene.h"

#include "common/arena.h"
#include "common/draw/contest_cues.h"
#include "common/draw/cues.h"
#include "common/draw/marks.h"
#include "common/draw/name_tags.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds/circles/catch/catch.h"
#include "common/worlds/circles/catch/flight.h"
#include "common/worlds/circles/catch/scene/events.h"
#include "common/worlds/circles/catch/scene/figures.h"

#define TABLE_COLOUR 0x1d2333ffU
#define RULING_COLOUR 0xe9e2d0ffU
#define RULING_SPACE 50.0
#define CROWN_WIDTH 15.0
#define MARGIN 6.0
#define FOCUS_REACH 140.0

enum {
    GLOW_TICKS = 40,
};

static Box paper(const Catch *game)
{
    Vec2 extent = arena_extent(game->size);
    return (Box){-extent.x, -extent.y, 2 * extent.x, 2 * extent.y};
}

static Box bounds(const void *state)
{
    Box box = paper(state);
    return (Box){box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN};
}

/* Bodies. */

static Colour circle_colour(const Catch *game, const CatchCircle *circle)
{
    if (circle->owner != CIRCLES_NOBODY)
        return colour_of_seat(game, circle->owner);
    return circle->gold ? CATCH_GOLD : CATCH_INK;
}

static Body line_body(const CatchLine *line)
{
    return (Body){.key = cue_key(CATCH_LINE_BODY, line->player, 0),
                  .position = grid_vec2(line->centre),
                  .angle = catch_line_angle(line)};
}

static Body circle_body(const Catch *game, const CatchCircle *circle)
{
    return (Body){.key = cue_key(CATCH_CIRCLE_BODY, circle->id, 0),
                  .position = grid_vec2(circle->centre),
                  .trail = circle->owner != CIRCLES_NOBODY ? 1.6 * CIRCLE_RADIUS : 0,
                  .colour = circle_colour(game, circle)};
}

static Body basket_body(const Catch *game, uint32_t index)
{
    return (Body){.key = cue_key(CATCH_BASKET_BODY, index, 0),
                  .position = grid_vec2(game->baskets[index].centre),
                  .colour = COLOUR_WHITE};
}

static uint32_t basket_nearest_to(const Catch *game, Vec2 point)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < game->basket_count; i++) {
        if (vec2_distance(grid_vec2(game->baskets[i].centre), point) <
            vec2_distance(grid_vec2(game->baskets[nearest].centre), point))
            nearest = i;
    }
    return nearest;
}

/* NULL for a spectator. */
static const CatchLine *line_of(const Catch *game, int player)
{
    return world_player(game, player) != NULL ? &game->lines[world_player_index(game, player)]
                                              : NULL;
}

static void bodies(const void *state, int me, BodyList *list)
{
    const Catch *game = state;
    const CatchLine *own = line_of(game, me);
    for (uint32_t i = 0; i < game->line_count; i++)
        bodies_add(list, line_body(&game->lines[i]));
    for (uint32_t i = 0; i < game->basket_count; i++) {
        Body body = basket_body(game, i);
        body.alert = own != NULL && i == basket_nearest_to(game, grid_vec2(own->centre));
        bodies_add(list, body);
    }
    for (uint32_t i = 0; i < game->circle_count; i++)
        bodies_add(list, circle_body(game, &game->circles[i]));
}

static Body placed(const View *view, Body body)
{
    return view_body(view, body.key, body);
}

/* Drawing. */

/* The ruled lines show a player that the view is moving. There is no wall at the bottom. */
static void draw_paper(const Catch *game, Canvas *canvas)
{
    Box box = paper(game);
    double hair = canvas_pixels(canvas, 1.2);
    Box walls = bounds(game);
    walls.height -= MARGIN;
    canvas_box(canvas, walls, MARGIN, colour_mix(CATCH_PAPER, CATCH_WICKER, 0.6));
    canvas_box(canvas, box, 0, CATCH_PAPER);
    for (int n = (int)((box.x + 1) / RULING_SPACE); n * RULING_SPACE < -box.x; n++)
        canvas_box(canvas, (Box){n * RULING_SPACE, box.y, hair, box.height}, 0, RULING_COLOUR);
    for (int n = (int)((box.y + 1) / RULING_SPACE); n * RULING_SPACE < -box.y; n++)
        canvas_box(canvas, (Box){box.x, n * RULING_SPACE, box.width, hair}, 0, RULING_COLOUR);
}

/* A basket's last catch is read from the confirmed state. */
static void draw_ground(const View *view, Canvas *canvas)
{
    const Catch *game = view->state;
    const Catch *confirmed = view->confirmed;
    draw_paper(game, canvas);
    for (uint32_t i = 0; i < game->basket_count; i++) {
        const CatchBasket *known =
            i < confirmed->basket_count ? &confirmed->baskets[i] : &game->baskets[i];
        double glow = 1 - (double)(game->base.tick - known->score_tick) / GLOW_TICKS;
        Vec2 centre = placed(view, basket_body(game, i)).position;
        catch_draw_crease(canvas, centre);
        catch_draw_basket(canvas, centre, known->points > 0 ? scalar_max(glow, 0) : 0,
                          colour_of_seat(confirmed, known->scorer));
    }
}

/* It grows as it comes, and fades as it leaves the paper. */
static void draw_circle(const View *view, Canvas *canvas, const CatchCircle *circle)
{
    const Catch *game = view->state;
    Vec2 at = placed(view, circle_body(game, circle)).position;
    int team = world_team(game, circle->owner);
    double inside = (arena_extent(game->size).y + CIRCLE_RADIUS - at.y) / (2 * CIRCLE_RADIUS);
    catch_draw_circle(
        canvas, &(CircleFigure){
                    .centre = at,
                    .radius = CIRCLE_RADIUS * catch_circle_growth(circle, game->base.tick),
                    .colour = colour_fade(circle_colour(game, circle), inside),
                    .gold = circle->gold,
                    .spin = view->calm ? 0 : 0.15 * view->time_s,
                    .mine = view->me != NO_PLAYER && circle->owner == view->me && team == NO_TEAM});
    /* In a team game the team's shape takes the dot's place. It is white on the viewer's own. */
    marks_draw_team(canvas, team, at, 0.55 * CIRCLE_RADIUS,
                    colour_fade(circle->owner == view->me ? COLOUR_WHITE : CATCH_INK, inside));
}

static void draw_line(const View *view, Canvas *canvas, uint32_t index, NameTags *tags)
{
    const Catch *game = view->state;
    const Player *seat = &game->base.players[index];
    Body body = placed(view, line_body(&game->lines[index]));
    Colour colour = colour_fade(colour_of_seat(game, seat->player), seat->present ? 1 : 0.25);
    bool mine = seat->player == view->me;
    if (mine)
        marks_draw_locator(view, canvas, body.position, 0.6 * CATCH_LINE_LENGTH, CATCH_INK);
    Segment line = {body.position, trig_direction(body.angle),
                    catch_line_length(&game->lines[index])};
    catch_draw_line(canvas, line, colour, mine);
    int team = world_team(game, seat->player);
    marks_draw_team(canvas, team, body.position, 6.6, CATCH_INK);
    marks_draw_team(canvas, team, body.position, 5.2, colour);

    double drop = CATCH_LINE_LENGTH / 2 + (mine ? 1.5 : 0.6) * tags->size;
    Vec2 centre = {body.position.x, body.position.y + drop};
    if (centre.y + tags->size > -tags->within.y)
        centre.y -= 2 * drop + (seat->player == marks_leader(view->confirmed) ? CROWN_WIDTH : 0);
    tags->tags[tags->count++] = (NameTag){seat->player, centre, body.position};
}

static void draw_marks(const View *view, Canvas *canvas)
{
    const Catch *game = view->state;
    const Catch *confirmed = view->confirmed;
    const CatchLine *leader = line_of(game, marks_leader(confirmed));
    if (leader != NULL)
        marks_draw_crown(
            canvas,
            vec2_sub(placed(view, line_body(leader)).position, vec2(0, 0.55 * CATCH_LINE_LENGTH)),
            CROWN_WIDTH);
    for (uint32_t i = 0; i < confirmed->basket_count; i++) {
        const CatchBasket *basket = &confirmed->baskets[i];
        Vec2 at = placed(view, basket_body(confirmed, i)).position;
        Colour colour = colour_of_seat(confirmed, basket->scorer);
        marks_draw_points(view, canvas,
                          (PointsMark){vec2(at.x, at.y - CATCH_BASKET_RADIUS), basket->points,
                                       game->base.tick - basket->score_tick,
                                       basket->scorer == view->me ? 17 : 12,
                                       colour_mix(colour, COLOUR_WHITE, 0.25)});
    }
}

/* Circles go over the names, since a name must never hide one. */
static void draw(const View *view, Canvas *canvas)
{
    const Catch *game = view->state;
    NameTags tags = {
        .size = scalar_max(0.04 * arena_extent(game->size).y + 3, canvas_pixels(canvas, 11)),
        .within = paper(game),
        .on_light = true,
        .backing = colour_fade(CATCH_PAPER, 0.7)};
    if (view->me != NO_PLAYER)
        tags.size = scalar_max(8, canvas_pixels(canvas, 11));
    for (uint32_t i = 0; i < game->line_count; i++) {
        if (game->lines[i].player != view->me)
            draw_line(view, canvas, i, &tags);
    }
    if (line_of(game, view->me) != NULL)
        draw_line(view, canvas, world_player_index(game, view->me), &tags);
    draw_marks(view, canvas);
    name_tags_draw(&tags, view, canvas);
    for (uint32_t i = 0; i < game->circle_count; i++)
        draw_circle(view, canvas, &game->circles[i]);
}

/* A legend's picture, on a scrap of paper that is `reach` from its middle to its edge. */
static Canvas add_row(Legend *legend, const char *name, const char *meaning, double reach)
{
    Canvas icon = legend_add(legend, name, meaning);
    canvas_box(&icon, (Box){-1, -1, 2, 2}, 0.3, CATCH_PAPER);
    icon.scale /= reach;
    return icon;
}

static void legend(const void *state, Legend *legend)
{
    (void)state;
    const Vec2 middle = {0, 0};
    Colour own = colour_of_player(0);
    Canvas icon = add_row(legend, N_("Your line"), N_("Run it into a circle to bat it"), 26);
    catch_draw_line(&icon, (Segment){middle, trig_direction(-TRIG_PI / 4), CATCH_LINE_LENGTH}, own,
                    true);
    icon = add_row(legend, N_("Free circle"), N_("Anyone's for the hitting"), 11);
    catch_draw_circle(&icon, &(CircleFigure){.radius = CIRCLE_RADIUS, .colour = CATCH_INK});
    icon = add_row(legend, N_("Your circle"), N_("Yours until another line hits it"), 11);
    catch_draw_circle(&icon, &(CircleFigure){.radius = CIRCLE_RADIUS, .colour = own, .mine = true});
    icon = add_row(legend, N_("Sun"), N_("A circle that is worth 2"), 11);
    catch_draw_circle(&icon,
                      &(CircleFigure){.radius = CIRCLE_RADIUS, .colour = CATCH_GOLD, .gold = true});
    icon = add_row(legend, N_("Basket"), N_("A point for the circle's owner"), 26);
    catch_draw_basket(&icon, middle, 0, own);
    icon = add_row(legend, N_("Grey ring"), N_("No circle can be hit in here"), 46);
    catch_draw_crease(&icon, middle);
    catch_draw_basket(&icon, middle, 0, own);
}

/* The rest. */

static Focus focus(const View *view)
{
    Vec2 at = placed(view, line_body(line_of(view->state, view->me))).position;
    return (Focus){{at.x - FOCUS_REACH, at.y - FOCUS_REACH, 2 * FOCUS_REACH, 2 * FOCUS_REACH},
                   2 * CIRCLE_RADIUS};
}

static void events(const void *before, const void *after, int me, EventList *list)
{
    contest_events(before, after, bounds(after), list);
    catch_play_events(before, after, me, list);
}

static void status(const View *view, Status *status)
{
    bool finale = world_ticks_left(view->confirmed) <= CATCH_FINALE_TICKS;
    contest_status(view, status);
    text_copy(status->heading, sizeof status->heading,
              finale ? _("Here come the suns!") : _("Catch"));
    if (!world_in_play(view->state))
        text_copy(status->detail, sizeof status->detail, _("Bat circles into a basket"));
}

static Input steer(const void *state, int me, Controls controls)
{
    const CatchLine *own = line_of(state, me);
    if (own != NULL && vec2_length(controls.stick) > 0)
        return catch_lead_to(
            vec2_add(grid_vec2(own->centre), vec2_scale(controls.stick, 1.25 * CATCH_LEASH)));
    if (controls.pointing)
        return catch_lead_to(controls.pointer);
    return (Input){.move = (int8_t)controls.move, .move_y = (int8_t)controls.move_y};
}

const Scene CATCH_SCENE = {
    .world = &CATCH_WORLD,
    .title = N_("Catch"),
    .blurb = N_("Bat circles into the drifting baskets, and steal everyone else's on the way."),
    .keys_hint = N_("Lead your line with the mouse or the arrows. It bats the way it is going."),
    .touch_hint = N_("Hold a finger anywhere and slide it, like a stick. Your line bats that way."),
    .background = TABLE_COLOUR,
    .steered_from_below = true,
    .steered_by_stick = true,
    .bounds = bounds,
    .bodies = bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Bat circles into a basket."),
               N_("Get behind one, and run at it: it flies the way you go."),
               N_("A circle scores for whoever hit it last, so steal!"),
               N_("If you hit nothing for a while, your line grows.")},
    .legend = legend,
    .focus = focus,
    .lesson = N_("Run into circles to bat them into a basket."),
};
