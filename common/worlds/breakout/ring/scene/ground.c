#include "common/worlds/breakout/ring/scene/ground.h"

#include "common/draw/marks.h"
#include "common/worlds/breakout/ring/bricks.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/scene/bodies.h"
#include "common/worlds/breakout/ring/scene/looks.h"

#define FRENZY_FLOOR 0x2b1730ffU
#define MORTAR 0.45
/* From the paddles' faces to the middle of the line behind them. */
#define LINE_DEPTH 2.2

enum {
    FLASH_TICKS = 30,
    SHIELD_WARNING_TICKS = 90,
    GLOW_BANDS = 5,
};

static void draw_floor(const View *view, Canvas *canvas)
{
    const Ring *game = view->state;
    double radius = ring_board(game)->radius + LINE_DEPTH;
    bool frenzy = ring_in_frenzy(game);
    double beat = view->calm ? 0 : trig_direction(TRIG_TURN * view->time_s).y;
    for (int band = 1; band <= 3; band++) {
        canvas_ring(canvas, vec2(0, 0), vec2(radius, radius), band * radius / 22,
                    frenzy ? colour_fade(RING_FIRE, 0.1 + 0.04 * beat)
                           : colour_fade(RING_WALL, 0.07));
    }
    canvas_disc(canvas, vec2(0, 0), radius, frenzy ? FRENZY_FLOOR : RING_FLOOR);
}

/* Walls fill the gaps between stretches, and the stretch of a disconnected player. */
static void draw_wall(const Ring *game, Canvas *canvas, double from)
{
    double radius = ring_board(game)->radius + LINE_DEPTH / 2;
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        double end = guard->bearing + guard->reach;
        double gap = TRIG_TURN;
        for (uint32_t i = 0; i < game->guard_count; i++) {
            double ahead = ring_wrap(game->guards[i].bearing - game->guards[i].reach - end);
            gap = scalar_min(gap, ahead < -1e-6 ? ahead + TRIG_TURN : ahead);
        }
        if (gap > 1e-6)
            ring_draw_arc(canvas, radius, end + gap / 2 - from, gap / 2, LINE_DEPTH, RING_WALL);
        if (!ring_player_of(game, guard)->present)
            ring_draw_arc(canvas, radius, guard->bearing - from, guard->reach, LINE_DEPTH,
                          RING_WALL);
    }
}

/* 1 when the server confirms a goal, fading to 0. */
static double flash_of(const View *view, int player)
{
    const Ring *confirmed = view->confirmed;
    const RingGuard *guard = ring_guard_of(confirmed, player);
    if (guard == NULL || guard->conceded_at == 0 || world_is_over(confirmed))
        return 0;
    return scalar_max(1 - (double)(confirmed->clock - guard->conceded_at) / FLASH_TICKS, 0);
}

static void draw_stretch(const View *view, Canvas *canvas, const RingGuard *guard, double bearing)
{
    const Ring *game = view->state;
    double radius = ring_board(game)->radius + LINE_DEPTH;
    double reach = guard->reach - 0.3 / radius;
    bool mine = guard->player == view->me;
    double flash = flash_of(view, guard->player);
    Colour colour = colour_mix(colour_of_seat(game, guard->player), RING_LOSS, 2 * flash);
    double strength = (mine ? 0.065 : 0.028) + (view->calm ? 0 : 0.07 * flash);
    for (int band = 1; band <= GLOW_BANDS; band++) {
        double depth = band * (mine ? 2.8 : 2);
        ring_draw_arc(canvas, radius - depth / 2, bearing, reach, depth,
                      colour_fade(colour, strength));
    }
    ring_draw_arc(canvas, radius, bearing, reach, scalar_max(0.55, canvas_pixels(canvas, 1.5)),
                  colour);
    /* The team's shape is on the line, where nobody takes it for a ball. */
    for (int side = -1; side <= 1; side += 2)
        marks_draw_team(canvas, world_team(game, guard->player),
                        ring_point(bearing + 0.6 * side * reach, radius + 0.2), 0.95, colour);

    if (ring_is_shielded(game, guard)) {
        double left = (double)(guard->shield_until - game->clock) / SHIELD_WARNING_TICKS;
        Colour shield = colour_fade(RING_BRICK_LOOKS[RING_BRICK_SHIELD].colour, 0.2 + left);
        ring_draw_arc(canvas, radius - LINE_DEPTH / 2, bearing, reach, LINE_DEPTH,
                      colour_fade(shield, 0.35));
        ring_draw_arc(canvas, radius - LINE_DEPTH + 0.2, bearing, reach, 0.45, shield);
    }
}

static void draw_clock(const Ring *game, Canvas *canvas)
{
    double radius = 0.66 * ring_board(game)->hole;
    double whole = scalar_max(game->base.contest.seconds * (double)TICKS_PER_SECOND, 1);
    double left = world_ticks_left(game) / whole;
    bool frenzy = ring_in_frenzy(game);
    canvas_ring(canvas, vec2(0, 0), vec2(radius, radius), 0.16 * radius,
                colour_fade(RING_WALL, 0.5));
    ring_draw_arc(canvas, radius, TRIG_PI * (1 + left), TRIG_PI * left, 0.16 * radius,
                  frenzy ? RING_FIRE : colour_fade(RING_NEUTRAL, 0.7));
    if (frenzy)
        canvas_text(canvas, vec2(0, 0), "×2",
                    (TextStyle){RING_FIRE, 0.95 * radius, 0.5, 1.5 * radius});
}

/* A row that has just grown is still bright. */
static double freshness(const View *view, uint32_t row)
{
    const Ring *game = view->state;
    double age = game->wave_age - (row + 1.0) * RING_TICKS_PER_ROW;
    return view->calm || age < 0 || game->clock < game->wave_age ? 0
                                                                 : scalar_max(0.7 - age / 30, 0);
}

static void draw_row(const View *view, Canvas *canvas, uint32_t row, double spin)
{
    const Ring *game = view->state;
    const RingBoard *board = ring_board(game);
    double radius = ring_row_radius(board, row + 0.5);
    double mortar = scalar_clamp(canvas_pixels(canvas, 1), MORTAR, 1);
    double pitch = TRIG_TURN / ring_row_length(board, row);
    double fresh = freshness(view, row);
    for (uint32_t i = 0; i < ring_row_length(board, row); i++) {
        RingBrick kind = game->bricks[board->starts[row] + i];
        if (kind == RING_BRICK_NONE)
            continue;
        double bearing = spin + pitch * (i + 0.5);
        ring_draw_arc(canvas, radius, bearing, (pitch - mortar / radius) / 2,
                      RING_ROW_DEPTH - mortar,
                      colour_mix(ring_brick_colour(game, kind, row), COLOUR_WHITE, fresh));
        if (kind != RING_BRICK_PLAIN)
            ring_draw_brick_sign(canvas, kind, ring_point(bearing, radius), 0.36 * RING_ROW_DEPTH);
    }
}

void ring_draw_ground(const View *view, Canvas *canvas)
{
    const Ring *game = view->state;
    double from = ring_viewpoint(game, view->me);
    draw_floor(view, canvas);
    draw_wall(game, canvas, from);
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        if (ring_player_of(game, guard)->present)
            draw_stretch(view, canvas, guard, guard->bearing - from);
    }
    draw_clock(game, canvas);
    for (uint32_t row = 0; row < ring_board(game)->rows; row++)
        draw_row(view, canvas, row, ring_spin(game) - from);
}
