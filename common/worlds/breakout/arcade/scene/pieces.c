#include "common/worlds/breakout/arcade/scene/pieces.h"

#include "common/trig.h"
#include "common/worlds/breakout/arcade/ball.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/arcade/scene/bodies.h"
#include "common/worlds/breakout/arcade/scene/bonus_looks.h"
#include "common/worlds/breakout/arcade/scene/icons.h"

#define GLUE_COLOUR 0xb6f24bffU
#define ICE_COLOUR 0xcdf3ffffU
#define ENERGY_COLOUR 0x8ff0ffffU
#define FIRE_COLOUR 0xffa133ffU

enum {
    FLOOR_WARNING_TICKS = 2 * TICKS_PER_SECOND,
    MIN_DROP_PIXELS = 18,
};

static void draw_floor(const Arcade *game, Canvas *canvas)
{
    const ArcadePaddle *keeper = arcade_floor_keeper(game);
    if (keeper == NULL)
        return;
    /* The floor fades as it runs out, to warn the players. */
    double left = (double)(keeper->effects[BONUS_FLOOR] - game->clock) / FLOOR_WARNING_TICKS;
    Colour colour = colour_fade(bonus_looks_colour(BONUS_FLOOR), 0.15 + left);
    double top = arcade_floor_top(game);
    canvas_box(canvas, (Box){0, top - 0.2, game->width, 0.2}, 0, colour_fade(colour, 0.15));
    canvas_box(canvas, (Box){0, top, game->width, game->height - top}, 0, colour);
}

static void draw_glue(Canvas *canvas, Box box)
{
    canvas_line(canvas, vec2(box.x + 0.15, box.y), vec2(box.x + box.width - 0.15, box.y), 0.12,
                GLUE_COLOUR);
    for (int drip = 0; drip < 4; drip++) {
        Vec2 top = {box.x + box.width * (0.2 + 0.2 * drip), box.y};
        canvas_line(canvas, top, vec2(top.x, top.y + (drip % 2 == 0 ? 0.2 : 0.12)), 0.11,
                    GLUE_COLOUR);
    }
}

/* Field lines that close in on the paddle. */
static void draw_magnetism(const View *view, Canvas *canvas, Box box, Colour colour)
{
    double beat = view->calm ? 0.5 : view->time_s - (double)(int64_t)view->time_s;
    for (int ring = 0; ring < 2; ring++) {
        double out = (ring + 1 - beat) / 2;
        canvas_ring(canvas, vec2(box.x + box.width / 2, box.y + box.height / 2),
                    vec2(box.width / 2 + 0.7 * out, 0.2 + 0.5 * out), 0.05,
                    colour_fade(colour, 0.8 * (1 - out)));
    }
}

static void draw_paddle_effects(const View *view, Canvas *canvas, const ArcadePaddle *paddle,
                                Box box)
{
    Box around = {box.x - 0.08, box.y - 0.08, box.width + 0.16, box.height + 0.16};
    double middle = box.x + box.width / 2;
    if (arcade_has(paddle, BONUS_GUN)) {
        canvas_box(canvas, (Box){middle - 0.08, box.y - 0.36, 0.16, 0.4}, 0.03, COLOUR_WHITE);
        canvas_box(canvas, (Box){middle - 0.25, box.y - 0.14, 0.5, 0.25}, 0.1, 0xc3cad9ff);
    }
    if (arcade_has(paddle, BONUS_STICKY))
        draw_glue(canvas, box);
    for (Bonus magnet = BONUS_MAGNET; magnet <= BONUS_BAD_MAGNET; magnet++) {
        if (arcade_has(paddle, magnet))
            draw_magnetism(view, canvas, box, bonus_looks_colour(magnet));
    }
    if (arcade_has(paddle, BONUS_GHOST)) {
        bool solid = arcade_paddle_is_solid(view->state, paddle);
        canvas_box(canvas, around, box.height, colour_fade(COURT_BACKGROUND, solid ? 0.3 : 0.88));
    }
    if (arcade_has(paddle, BONUS_FROZEN)) {
        canvas_box(canvas, around, 0.04, colour_fade(ICE_COLOUR, 0.7));
        canvas_box_outline(canvas, around, 0.04, 0.04, COLOUR_WHITE);
    }
}

static void draw_paddles(const View *view, Canvas *canvas)
{
    const Arcade *game = view->state;
    CourtPaddle paddles[MAX_PLAYERS];
    for (uint32_t i = 0; i < game->paddle_count; i++)
        paddles[i] =
            (CourtPaddle){game->paddles[i].player, arcade_shown_paddle(view, &game->paddles[i]),
                          breakout_is_away(&game->base.players[i])};
    court_draw_paddles(view, canvas, arcade_court(game), paddles, game->paddle_count);
    for (uint32_t i = 0; i < game->paddle_count; i++)
        draw_paddle_effects(view, canvas, &game->paddles[i], paddles[i].box);
}

/* Draws `count` dots that circle a ball. */
static void draw_orbit(const View *view, Canvas *canvas, Vec2 centre, int count, Colour colour)
{
    for (int i = 0; i < count; i++) {
        Vec2 way = trig_direction(TRIG_TURN * i / count + (view->calm ? 0 : 9 * view->time_s));
        canvas_disc(canvas, vec2_add(centre, vec2_scale(way, 1.8 * ARCADE_BALL_RADIUS)), 0.06,
                    colour);
    }
}

static void draw_ball(const View *view, Canvas *canvas, const ArcadeBall *ball)
{
    const double radius = ARCADE_BALL_RADIUS;
    const ArcadePaddle *hitter = arcade_paddle_of(view->state, ball->hitter);
    Vec2 centre = arcade_shown_ball(view, ball);
    bool parked = ball->status == ARCADE_BALL_PARKED;
    Colour colour = colour_fade(colour_of_player(ball->hitter), parked ? 0.4 : 1);
    if (ball->status != ARCADE_BALL_FLYING && !parked && ball->hitter == view->me)
        court_draw_aim(canvas, centre, ball->direction, 1.5 * radius, colour);

    if (arcade_has(hitter, BONUS_ENERGY)) {
        canvas_disc(canvas, centre, 2.4 * radius, colour_fade(ENERGY_COLOUR, 0.3));
        canvas_ring(canvas, centre, vec2(1.7 * radius, 1.7 * radius), 0.05, ENERGY_COLOUR);
    }
    if (arcade_has(hitter, BONUS_EXPLOSIVE)) {
        canvas_disc(canvas, centre, 1.8 * radius, colour_fade(FIRE_COLOUR, 0.55));
        draw_orbit(view, canvas, centre, 7, FIRE_COLOUR);
    }
    if (arcade_has(hitter, BONUS_CHAOS))
        draw_orbit(view, canvas, centre, 3, COLOUR_WHITE);
    court_draw_ball(canvas, centre, radius, colour);
    if (arcade_has(hitter, BONUS_WEAK))
        icon_draw(canvas, ICON_CRACKED_BALL, centre, 5.4 * radius,
                  colour_mix(colour, COLOUR_WHITE, 0.5), COURT_BACKGROUND);
}

/* A predicted loss may be wrong, so the ball stays hidden until the server confirms the loss. */
static bool is_loss_unproven(const View *view, const ArcadeBall *ball)
{
    const ArcadeBall *known = arcade_ball_with_id(view->confirmed, ball->id);
    return known != NULL && arcade_layout(view->confirmed) == arcade_layout(view->state) &&
           known->serves != ball->serves && ball->status != ARCADE_BALL_FLYING;
}

void arcade_draw_pieces(const View *view, Canvas *canvas)
{
    const Arcade *game = view->state;
    const Arcade *confirmed = view->confirmed;
    draw_floor(game, canvas);
    for (uint32_t i = 0; i < game->shot_count; i++) {
        Vec2 tip = arcade_shown_shot(view, &game->shots[i]);
        Colour colour = colour_of_player(game->shots[i].id / ARCADE_SHOT_IDS);
        canvas_line(canvas, tip, vec2(tip.x, tip.y + 0.35), 0.11,
                    colour_mix(colour, COLOUR_WHITE, 0.5));
    }
    double drop_width = scalar_max(0.875, canvas_pixels(canvas, MIN_DROP_PIXELS));
    for (uint32_t i = 0; i < game->drop_count; i++)
        bonus_looks_draw(canvas, game->drops[i].bonus, arcade_shown_drop(view, &game->drops[i]),
                         drop_width);
    draw_paddles(view, canvas);
    for (uint32_t i = 0; i < game->ball_count && !breakout_phase_is_result(confirmed->phase); i++) {
        if (!is_loss_unproven(view, &game->balls[i]))
            draw_ball(view, canvas, &game->balls[i]);
    }
}
