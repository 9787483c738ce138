#include "common/worlds/breakout/ring/scene/pieces.h"

#include "common/draw/marks.h"
#include "common/worlds/breakout/ring/forecast.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/scene/bodies.h"
#include "common/worlds/breakout/ring/scene/looks.h"

#define PADDLE_DEPTH 1.4

enum {
    WARNING_TICKS = 70,
    MAX_WARNINGS = 3,
    AIM_DOTS = 5,
    /* A serve is hidden at first, for it may replace a ball that was in fact saved. */
    SHOWN_SERVE_TICKS = 30,
};

/* A paddle's outline, grown by `margin`. It must be opaque, for its round ends overlap it. */
static void draw_bar(Canvas *canvas, double rim, double bearing, double reach, double margin,
                     Colour colour)
{
    double radius = rim + PADDLE_DEPTH / 2;
    reach = scalar_max(reach - PADDLE_DEPTH / 4 / radius, 0);
    ring_draw_arc(canvas, radius, bearing, reach, PADDLE_DEPTH + 2 * margin, colour);
    for (int side = -1; side <= 1; side += 2)
        canvas_disc(canvas, ring_point(bearing + side * reach, radius), PADDLE_DEPTH / 2 + margin,
                    colour);
}

static void draw_paddle(const View *view, Canvas *canvas, const RingGuard *guard)
{
    const Ring *game = view->state;
    double rim = ring_board(game)->radius;
    Body body = ring_shown_paddle(view, guard);
    double bearing = body.angle;
    uint32_t streak = body.look;
    double reach = ring_paddle_reach(game, guard);
    double edge = scalar_max(0.2, canvas_pixels(canvas, 1.5));
    bool mine = guard->player == view->me;
    Colour colour = colour_of_seat(game, guard->player);
    if (streak == RING_SAVES_FOR_FIRE - 1) {
        double flicker = view->calm ? 0 : trig_direction(14 * view->time_s + guard->player).y;
        draw_bar(canvas, rim, bearing, reach, edge * mine + 0.35 + 0.1 * flicker, RING_FIRE);
    }
    if (mine) {
        marks_draw_locator(view, canvas, ring_point(bearing, rim), 3, colour);
        draw_bar(canvas, rim, bearing, reach, edge, COLOUR_WHITE);
    }
    draw_bar(canvas, rim, bearing, reach, 0, colour);
    /* Its ends smash. They are gold on the viewer's own, and paler on the others. */
    double plain = RING_SMASH_AIM * ring_save_reach(game, guard);
    for (int side = -1; side <= 1; side += 2)
        draw_bar(canvas, rim, bearing + side * (plain + reach) / 2, (reach - plain) / 2, -0.15,
                 mine ? RING_GOLD : colour_mix(colour, COLOUR_WHITE, 0.55));
    /* A dot for each save towards the next fireball. */
    for (uint32_t dot = 0; dot < streak; dot++) {
        double along = (dot - (streak - 1) / 2.0) * 1.1 / rim;
        canvas_disc(canvas, ring_point(bearing + along, rim + PADDLE_DEPTH / 2), 0.36,
                    COLOUR_WHITE);
    }
}

static void draw_dots(Canvas *canvas, Vec2 from, Vec2 direction, Colour colour)
{
    for (int dot = 1; dot <= AIM_DOTS; dot++) {
        canvas_disc(canvas, vec2_add(from, vec2_scale(direction, 0.8 + 1.5 * dot)),
                    scalar_max(0.24, canvas_pixels(canvas, 1.2)),
                    colour_fade(colour, 1 - dot / (AIM_DOTS + 1.0)));
    }
}

/* Marks where balls will reach the viewer's stretch, and which way the paddle would send the next.
 */
static void draw_warnings(const View *view, Canvas *canvas, const RingGuard *own)
{
    const Ring *game = view->state;
    double radius = ring_board(game)->radius - RING_BALL_RADIUS;
    RingArrival coming[MAX_WARNINGS];
    uint32_t count = ring_forecast(game, own, WARNING_TICKS, coming, MAX_WARNINGS);
    for (uint32_t i = 0; i < count; i++) {
        double nearness = 1 - coming[i].ticks / WARNING_TICKS;
        double bearing = coming[i].place * own->reach;
        double size = RING_BALL_RADIUS * (1.6 - 0.6 * nearness);
        Vec2 landing = ring_point(bearing, radius);
        Colour colour = colour_fade(COLOUR_WHITE, 0.7 * nearness);
        canvas_ring(canvas, landing, vec2(size, size), scalar_max(0.15, canvas_pixels(canvas, 1)),
                    colour);
        double aim =
            ring_wrap(bearing - ring_shown_paddle(view, own).angle) / ring_save_reach(game, own);
        if (i == 0 && scalar_abs(aim) <= 1)
            draw_dots(canvas, landing, ring_point(bearing - aim * RING_MAX_AIM, -1),
                      scalar_abs(aim) >= RING_SMASH_AIM ? colour_fade(RING_GOLD, nearness)
                                                        : colour);
    }
}

static void draw_serve(const View *view, Canvas *canvas, const RingBall *ball)
{
    if (ball->wait > SHOWN_SERVE_TICKS)
        return;
    Vec2 centre = ring_shown_ball(view, ball);
    double left = (double)ball->wait / SHOWN_SERVE_TICKS;
    double halo = RING_BALL_RADIUS * (1 + 2.5 * left);
    Colour colour = colour_fade(RING_NEUTRAL, 1 - left);
    canvas_ring(canvas, centre, vec2(halo, halo), 0.2, colour);
    draw_dots(canvas, centre,
              ring_turned(view->state, view->me, vec2_unit(ring_ball_velocity(ball))), colour);
    ring_draw_ball(canvas, centre, RING_BALL_RADIUS * (1 - left * left), RING_NEUTRAL, false);
}

static void draw_ball(Canvas *canvas, const Body *ball)
{
    ring_draw_ball(canvas, ball->position, RING_BALL_RADIUS, ball->colour,
                   ball->look & RING_LOOK_FIRE);
    int team = (int)(ball->look >> RING_LOOK_TEAM_SHIFT) + NO_TEAM;
    marks_draw_team(canvas, team, ball->position, 0.62 * RING_BALL_RADIUS, RING_BACKGROUND);
    if (ball->look & RING_LOOK_OWN)
        canvas_ring(canvas, ball->position, vec2(1.15, 1.15), 0.3, COLOUR_WHITE);
}

void ring_draw_pieces(const View *view, Canvas *canvas)
{
    const Ring *game = view->state;
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        if (ring_player_of(game, guard)->present)
            draw_paddle(view, canvas, guard);
    }
    if (world_is_over(view->confirmed))
        return;
    const RingGuard *own = ring_guard_of(game, view->me);
    if (own != NULL)
        draw_warnings(view, canvas, own);
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].wait > 0)
            draw_serve(view, canvas, &game->balls[i]);
    }
    for (uint32_t i = 0; i < view->bodies->count; i++) {
        if (view->bodies->bodies[i].look & RING_LOOK_FLYING)
            draw_ball(canvas, &view->bodies->bodies[i]);
    }
}
