#include "common/worlds/breakout/classic/scene/scene.h"

#include "common/draw/cues.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/trig.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/classic/paddle.h"
#include "common/worlds/breakout/scene/court.h"
#include "common/worlds/breakout/scene/phase_cues.h"

/* A ball that lands within this distance of the viewer's paddle may still be saved by the
 * viewer. */
#define DASH_DISTANCE 0.2

typedef enum BreakoutKey {
    PADDLE_BODY,
    BALL_BODY,
    BOUNCE_EVENT,
    BRICK_EVENT,
    LAUNCH_EVENT,
    LOSS_EVENT,
} BreakoutKey;

static Court court_of(const Breakout *game)
{
    return (Court){game->width, game->height, game->paddle_count};
}

static Box bounds(const void *state)
{
    return court_bounds(court_of(state));
}

static const BreakoutBall *ball_with_id(const Breakout *game, uint8_t id)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].id == id)
            return &game->balls[i];
    }
    return NULL;
}

static Colour ball_colour(const BreakoutBall *ball)
{
    return ball->hitter == BREAKOUT_NOBODY ? COLOUR_WHITE : colour_of_player(ball->hitter);
}

/* A stronger brick is also lighter, for colour-blind players. */
static Colour brick_colour(uint8_t hits)
{
    return hits <= 1 ? 0x4560d8ffU : hits == 2 ? 0xc866e0ffU : 0xffc078ffU;
}

/* Bodies. Everything jumps when the board is dealt or resized, so that is part of each key. */

static uint32_t layout_of(const Breakout *game)
{
    return game->board << 8 | game->bricks.columns;
}

static Box paddle_box(const Breakout *game, const BreakoutPaddle *paddle, double x)
{
    return (Box){x, breakout_paddle_top(game), paddle->width, BREAKOUT_PADDLE_HEIGHT};
}

static Body paddle_body(const Breakout *game, const BreakoutPaddle *paddle, int me)
{
    return (Body){.key = cue_key(PADDLE_BODY, paddle->player, layout_of(game)),
                  .position = {paddle->x, breakout_paddle_top(game)},
                  .exactness = paddle->player == me,
                  .doubt = paddle->player != me};
}

/* How far a falling ball has to fly to height `y`. */
static double way_down(const BreakoutBall *ball, double y)
{
    return scalar_max(y - BREAKOUT_BALL_RADIUS - ball->centre.y, 0) / ball->direction.y;
}

/* The side walls are mirrors. */
static double x_after(const Breakout *game, const BreakoutBall *ball, double way)
{
    double x = scalar_abs(ball->centre.x + way * ball->direction.x - BREAKOUT_BALL_RADIUS);
    return BREAKOUT_BALL_RADIUS + scalar_min(x, 2 * (game->width - 2 * BREAKOUT_BALL_RADIUS) - x);
}

/* The distance from a paddle's nearer end to the range `from` to `to`. Negative if they overlap. */
static double gap_to(const BreakoutPaddle *paddle, double from, double to)
{
    return scalar_abs(breakout_paddle_centre(paddle) - (from + to) / 2) -
           (paddle->width + scalar_abs(to - from)) / 2;
}

/* The doubt grows as a ball falls, if another player's paddle is nearer to it than the viewer's. */
static double ball_doubt(const Breakout *game, const BreakoutBall *ball, const BreakoutPaddle *own)
{
    if (ball->direction.y <= 0.01)
        return 0;
    double way = way_down(ball, breakout_paddle_top(game));
    double from = x_after(game, ball, way);
    double to = x_after(game, ball, way_down(ball, game->height));
    double own_gap = gap_to(own, from, to);
    bool is_anothers = false;
    for (uint32_t i = 0; i < game->paddle_count && own_gap > DASH_DISTANCE; i++)
        is_anothers |= gap_to(&game->paddles[i], from, to) < own_gap;
    return is_anothers ? doubt_within(way / breakout_tick_distance(game)) : 0;
}

static Body ball_body(const Breakout *game, const BreakoutBall *ball, int me)
{
    const BreakoutPaddle *own = breakout_paddle_of(game, me);
    bool flies = ball->status == BREAKOUT_BALL_FLYING && game->phase == BREAKOUT_PLAYING;
    Body body = {.key = cue_key(BALL_BODY, (uint32_t)ball->serves << 8 | ball->id, layout_of(game)),
                 .position = ball->centre,
                 .trail = flies ? 1.6 * BREAKOUT_BALL_RADIUS : 0,
                 .colour = ball_colour(ball)};
    if (own != NULL) {
        Box box = paddle_box(game, own, own->x);
        body.exactness = court_exactness(court_of(game), ball->centre, box);
        body.alert = flies && court_is_coming(ball->centre, ball->direction, box);
        body.doubt = flies ? ball_doubt(game, ball, own) : ball->owner != me;
    }
    return body;
}

static void bodies(const void *state, int me, BodyList *list)
{
    const Breakout *game = state;
    for (uint32_t i = 0; i < game->paddle_count; i++)
        bodies_add(list, paddle_body(game, &game->paddles[i], me));
    for (uint32_t i = 0; i < game->ball_count; i++)
        bodies_add(list, ball_body(game, &game->balls[i], me));
}

static Vec2 shown_position(const View *view, Body body)
{
    return view_body(view, body.key, body).position;
}

static Box shown_paddle(const View *view, const BreakoutPaddle *paddle)
{
    double x = shown_position(view, paddle_body(view->state, paddle, view->me)).x;
    return paddle_box(view->state, paddle, x);
}

static Focus focus(const View *view)
{
    const BreakoutPaddle *own = breakout_paddle_of(view->state, view->me);
    Box paddle = own != NULL ? shown_paddle(view, own) : (Box){0};
    return court_focus(bounds(view->state), paddle, BREAKOUT_BALL_RADIUS);
}

/* Drawing. */

static void draw_brick(Canvas *canvas, Vec2 centre, uint8_t hits)
{
    double gap = scalar_max(0.045, canvas_pixels(canvas, 1));
    Vec2 size = {1 - gap, BREAKOUT_BRICK_HEIGHT - gap};
    Colour colour = brick_colour(hits);
    canvas_box(canvas, (Box){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y}, 0.06,
               colour);

    /* A stud for each hit that it takes, where there are the pixels to count them. */
    int studs = canvas_pixels(canvas, 28) > 1 ? 0 : hits < 5 ? hits : 5;
    for (int i = 0; i < studs; i++) {
        Vec2 at = {centre.x + 0.17 * (i - (studs - 1) / 2.0), centre.y};
        canvas_disc(canvas, at, 0.045, colour_mix(colour, COURT_BACKGROUND, 0.55));
    }
}

/* Marks a brick that the balls are seeking. */
static void draw_halo(const View *view, Canvas *canvas, Vec2 centre)
{
    double by = 0.08 + (view->calm ? 0 : 0.04 * trig_direction(5 * view->time_s).y);
    Vec2 half = {0.5 + by, BREAKOUT_BRICK_HEIGHT / 2 + by};
    canvas_box(canvas, (Box){centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y}, 0.16,
               colour_fade(COLOUR_WHITE, 0.2));
}

static void draw_ground(const View *view, Canvas *canvas)
{
    const Breakout *game = view->state;
    const BreakoutBricks *bricks = &game->bricks;
    court_draw_ground(canvas, court_of(game));
    for (uint32_t i = 0; game->homing && i < bricks->count; i++) {
        if (bricks->hits[i] > 0)
            draw_halo(view, canvas, breakout_brick_centre(bricks, i));
    }
    for (uint32_t i = 0; i < bricks->count; i++) {
        if (bricks->hits[i] > 0)
            draw_brick(canvas, breakout_brick_centre(bricks, i), bricks->hits[i]);
    }
}

/* A predicted loss may be wrong, so the ball stays hidden until the server confirms the loss. */
static bool is_loss_unproven(const View *view, const BreakoutBall *ball)
{
    const Breakout *game = view->state;
    const Breakout *confirmed = view->confirmed;
    const BreakoutBall *known = ball_with_id(confirmed, ball->id);
    return known != NULL && confirmed->board == game->board && known->serves != ball->serves;
}

static void draw_resting_ball(const View *view, Canvas *canvas, const BreakoutBall *ball)
{
    const Breakout *game = view->state;
    Body body = ball_body(game, ball, view->me);
    body = view_body(view, body.key, body);
    if (body.trail > 0 || is_loss_unproven(view, ball))
        return;
    Vec2 centre = body.position;
    Colour colour = colour_fade(ball_colour(ball), ball->status == BREAKOUT_BALL_PARKED ? 0.4 : 1);
    if (ball->status == BREAKOUT_BALL_HELD && ball->owner == view->me)
        court_draw_aim(canvas, centre, ball->direction, BREAKOUT_BALL_RADIUS, colour);
    court_draw_ball(canvas, centre, BREAKOUT_BALL_RADIUS, colour);
}

static void draw(const View *view, Canvas *canvas)
{
    const Breakout *game = view->state;
    CourtPaddle paddles[MAX_PLAYERS];
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        const BreakoutPaddle *paddle = &game->paddles[i];
        paddles[i] = (CourtPaddle){paddle->player, shown_paddle(view, paddle),
                                   breakout_is_away(&game->base.players[i])};
    }
    court_draw_paddles(view, canvas, court_of(game), paddles, game->paddle_count);

    if (breakout_shows_result(view->confirmed))
        return;
    for (uint32_t i = 0; i < game->ball_count; i++)
        draw_resting_ball(view, canvas, &game->balls[i]);
    for (const Body *body = view->bodies->bodies; body < view->bodies->bodies + view->bodies->count;
         body++) {
        if (body->trail > 0)
            court_draw_ball(canvas, body->position, BREAKOUT_BALL_RADIUS, body->colour);
    }
}

/* Events. */

static void add_ball_events(const Breakout *game, const BreakoutBall *was, const BreakoutBall *ball,
                            int me, EventList *list)
{
    double volume = phase_loudness(game, ball->hitter == me);
    Event event = {.key = cue_key(BOUNCE_EVENT, ball->id, ball->draws),
                   .position = ball->centre,
                   .colour = ball_colour(ball),
                   .reach = 0.7};
    if (ball->serves != was->serves) {
        cue_ball_lost(list, cue_key(LOSS_EVENT, ball->id, ball->serves), was->centre, 1.6,
                      ball_colour(was));
    } else if (ball->status == BREAKOUT_BALL_FLYING && was->status != BREAKOUT_BALL_FLYING) {
        event.key = cue_key(LAUNCH_EVENT, ball->id, ball->serves);
        event.tone = cue_note(WAVE_SINE, 3, 0.4 * volume);
        event.tone.to_hz *= 2;
        events_add(list, event);
    } else if (ball->draws != was->draws && ball->met == BREAKOUT_PADDLE) {
        event.position.y = breakout_paddle_top(game);
        event.sparks = 7;
        event.doubtful = ball->hitter != me;
        event.tone = cue_note(WAVE_TRIANGLE, 0, 0.7 * volume);
        events_add(list, event);
    } else if (ball->draws != was->draws && ball->met == BREAKOUT_WALL) {
        event.tone = cue_note(WAVE_SINE, 3, 0.2 * volume);
        events_add(list, event);
    }
}

/* The higher a brick, the higher its note. */
static void add_brick_events(const Breakout *before, const Breakout *game, EventList *list)
{
    const BreakoutBricks *bricks = &game->bricks;
    for (uint32_t i = 0; i < bricks->count; i++) {
        if (bricks->hits[i] >= before->bricks.hits[i])
            continue;
        bool broke = bricks->hits[i] == 0;
        uint32_t degree = 5 + (bricks->rows - 1 - i / bricks->columns) * 8 / bricks->rows;
        double volume = (broke ? 0.55 : 0.35) * phase_loudness(game, game->paddle_count == 1);
        events_add(list,
                   (Event){.key = cue_key(BRICK_EVENT, i, game->board << 8 | bricks->hits[i]),
                           .position = breakout_brick_centre(bricks, i),
                           .colour = brick_colour(before->bricks.hits[i]),
                           .sparks = broke ? 14 : 5,
                           .reach = broke ? 1.2 : 0.6,
                           .tone = cue_note(broke ? WAVE_TRIANGLE : WAVE_SINE, degree, volume)});
    }
}

static PhaseView phase_view_of(const Breakout *game)
{
    return (PhaseView){game->phase, breakout_phase_age(game),
                       game->level, BREAKOUT_LEVELS,
                       game->board, game->lives};
}

static void events(const void *before_state, const void *after_state, int me, EventList *list)
{
    const Breakout *before = before_state;
    const Breakout *game = after_state;
    phase_events(phase_view_of(before), phase_view_of(game), bounds(game), list);
    if (layout_of(game) != layout_of(before) || game->bricks.count != before->bricks.count)
        return;

    add_brick_events(before, game, list);
    for (uint32_t i = 0; i < game->ball_count; i++) {
        const BreakoutBall *was = ball_with_id(before, game->balls[i].id);
        if (was != NULL)
            add_ball_events(game, was, &game->balls[i], me, list);
    }
}

/* Words. */

static bool has_parked_ball(const Breakout *game, int me)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].owner == me && game->balls[i].status == BREAKOUT_BALL_PARKED)
            return true;
    }
    return false;
}

static void status(const View *view, Status *status)
{
    const Breakout *game = view->confirmed;
    phase_status(view, phase_view_of(game), phase_view_of(view->state),
                 has_parked_ball(game, view->me), status);
    if (game->phase == BREAKOUT_CLEARED)
        text_copy(status->detail, sizeof status->detail, _("The next one is faster."));
}

static void legend(const void *state, Legend *rows)
{
    static const char *const NAMES[] = {N_("Blue brick"), N_("Violet brick"), N_("Amber brick")};
    static const char *const MEANINGS[] = {N_("One hit"), N_("Two hits"), N_("Three hits")};
    (void)state;
    court_add_to_legend(rows);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Canvas icon = legend_add(rows, NAMES[i], MEANINGS[i]);
        icon.scale *= 2;
        draw_brick(&icon, vec2(0, 0), (uint8_t)(i + 1));
    }
}

static Input steer(const void *state, int me, Controls controls)
{
    (void)me;
    return court_steer(court_of(state), controls);
}

const Scene BREAKOUT_SCENE = {
    .world = &BREAKOUT_WORLD,
    .title = N_("Breakout"),
    .blurb = N_("One wall, a paddle each, and lives that you all share."),
    .keys_hint = N_("Move with the mouse, the arrows, or A and D. Space launches."),
    .touch_hint = N_("Drag to move your paddle. Tap to launch."),
    .background = COURT_BACKGROUND,
    .steered_from_below = true,
    .bounds = bounds,
    .bodies = bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Clear four walls of bricks together."),
               N_("Return any ball, yours or not: each one that drops costs a shared life."),
               N_("Every hit on a brick is worth 10 points.")},
    .legend = legend,
    .focus = focus,
    .lesson = N_("Keep the balls up, and clear the bricks together."),
};
