#include "common/worlds/breakout/ring/scene/looks.h"

#include "common/sentence.h"
#include "common/worlds/breakout/ring/board.h"

#define INK 0x10142affU

const RingBrickLook RING_BRICK_LOOKS[RING_BRICK_KINDS] = {
    [RING_BRICK_PLAIN] = {N_("Brick"), N_("10 points"), "", 0x4f74e0ff},
    [RING_BRICK_GOLD] = {N_("Gold"), N_("50 points"), N_("Gold!"), RING_GOLD},
    [RING_BRICK_WIDE] = {N_("Wide"), N_("A longer paddle for 10 seconds"), N_("Wide paddle"),
                         0x5df0a0ff},
    [RING_BRICK_SHIELD] = {N_("Shield"), N_("No goal against you for 6 seconds"), N_("Shield up"),
                           0xb8f4ffff},
    [RING_BRICK_SPLIT] = {N_("Twins"), N_("Two more balls in your colour"), N_("More balls"),
                          RING_FIRE},
    [RING_BRICK_BOMB] = {N_("Bomb"), N_("Breaks the bricks around it"), N_("Boom!"), RING_LOSS},
};

Colour ring_brick_colour(const Ring *game, RingBrick kind, uint32_t row)
{
    /* Cool and a little dark, so that bonuses and balls stand out. */
    static const Colour TINTS[] = {0x3f6fe0ff, 0x8d4fd8ff, 0x1f9fb4ff, 0x5a55dcff, 0xb0489fff};
    if (kind != RING_BRICK_PLAIN)
        return RING_BRICK_LOOKS[kind].colour;
    return colour_mix(TINTS[(game->wave + 1) % COUNT_OF(TINTS)],
                      TINTS[game->wave % COUNT_OF(TINTS)], row / (ring_board(game)->rows - 1.0));
}

void ring_draw_arc(Canvas *canvas, double radius, double bearing, double reach, double stroke,
                   Colour colour)
{
    double angle = TRIG_PI / 2 - ring_wrap(bearing);
    canvas_arc(canvas, vec2(0, 0), radius, angle - reach, angle + reach, stroke, colour);
}

/* A canvas on which the square from (-1, -1) to (1, 1) lies around `centre`. */
static Canvas zoomed(const Canvas *canvas, Vec2 centre, double size)
{
    Canvas own = *canvas;
    own.origin = vec2_add(canvas->origin, vec2_scale(centre, canvas->scale));
    own.scale *= size;
    return own;
}

static void draw_star(Canvas *sign)
{
    canvas_triangle(sign, vec2(-1, -0.28), vec2(1, -0.28), vec2(0, 0.45), INK);
    for (int side = -1; side <= 1; side += 2)
        canvas_triangle(sign, vec2(0, -1), vec2(0.62 * side, 0.9), vec2(-0.38 * side, 0.17), INK);
}

void ring_draw_brick_sign(Canvas *canvas, RingBrick kind, Vec2 centre, double size)
{
    Canvas sign = zoomed(canvas, centre, size);
    switch (kind) {
    case RING_BRICK_GOLD: draw_star(&sign); break;
    case RING_BRICK_WIDE:
        canvas_line(&sign, vec2(-0.5, 0), vec2(0.5, 0), 0.4, INK);
        for (int side = -1; side <= 1; side += 2)
            canvas_triangle(&sign, vec2(0.4 * side, -0.7), vec2(0.4 * side, 0.7),
                            vec2(1.2 * side, 0), INK);
        break;
    case RING_BRICK_SHIELD:
        canvas_box(&sign, (Box){-0.75, -0.85, 1.5, 1.2}, 0.15, INK);
        canvas_triangle(&sign, vec2(-0.74, 0.27), vec2(0.74, 0.27), vec2(0, 1), INK);
        break;
    case RING_BRICK_SPLIT:
        for (int side = -1; side <= 1; side += 2) {
            canvas_line(&sign, vec2(0, 0.85), vec2(0.55 * side, -0.3), 0.22, INK);
            canvas_disc(&sign, vec2(0.58 * side, -0.38), 0.46, INK);
        }
        break;
    case RING_BRICK_BOMB:
        canvas_disc(&sign, vec2(-0.12, 0.17), 0.75, INK);
        canvas_line(&sign, vec2(0.2, -0.2), vec2(0.62, -0.66), 0.3, INK);
        canvas_disc(&sign, vec2(0.76, -0.8), 0.24, COLOUR_WHITE);
        break;
    default: break;
    }
}

/* A star of nine points, which turns as it flies. */
static void draw_flames(Canvas *canvas, Vec2 centre, double size)
{
    for (int i = 0; i < 3; i++) {
        Vec2 tips[3];
        for (int tip = 0; tip < 3; tip++) {
            double bearing = 0.2 * (centre.x + centre.y) + TRIG_TURN * (i + 3 * tip) / 9;
            tips[tip] = vec2_add(centre, ring_point(bearing, size));
        }
        canvas_triangle(canvas, tips[0], tips[1], tips[2], i == 0 ? RING_GOLD : RING_FIRE);
    }
}

void ring_draw_ball(Canvas *canvas, Vec2 centre, double size, Colour colour, bool fire)
{
    if (fire) {
        canvas_disc(canvas, centre, 2.3 * size, colour_fade(RING_FIRE, 0.25));
        draw_flames(canvas, centre, 2.1 * size);
    } else {
        canvas_disc(canvas, centre, 1.5 * size, colour_fade(colour, 0.25));
    }
    canvas_disc(canvas, centre, size, colour);
    canvas_disc(canvas, centre, 0.55 * size, colour_mix(colour, colour | 0xffffff00U, 0.8));
}

void ring_legend(const void *state, Legend *legend)
{
    (void)state;
    Canvas icon = legend_add(legend, N_("Goal"), N_("100 points, and the loser drops a tenth"));
    canvas_line(&icon, vec2(-0.85, 0.3), vec2(-0.2, 0.3), 0.3, colour_of_player(1));
    canvas_line(&icon, vec2(0.1, -0.8), vec2(0.5, 0.5), 0.3, colour_fade(colour_of_player(0), 0.3));
    ring_draw_ball(&icon, vec2(0.5, 0.5), 0.3, colour_of_player(0), false);
    icon = legend_add(legend, N_("Smash"), N_("A save with a gold end: 50, then 100…"));
    canvas_line(&icon, vec2(-0.7, 0.4), vec2(0.7, 0.4), 0.34, RING_GOLD);
    canvas_box(&icon, (Box){-0.4, 0.23, 0.8, 0.34}, 0, colour_of_player(0));
    ring_draw_ball(&icon, vec2(0.55, -0.15), 0.3, colour_of_player(0), false);
    icon = legend_add(legend, N_("Fireball"), N_("A smash or a fourth save burns 4 bricks"));
    ring_draw_ball(&icon, vec2(0, 0), 0.42, colour_of_player(0), true);
    for (RingBrick kind = RING_BRICK_PLAIN; kind < RING_BRICK_KINDS; kind++) {
        const RingBrickLook *look = &RING_BRICK_LOOKS[kind];
        icon = legend_add(legend, look->name, look->meaning);
        canvas_box(&icon, (Box){-1, -0.62, 2, 1.24}, 0.12, look->colour);
        ring_draw_brick_sign(&icon, kind, vec2(0, 0), 0.48);
    }
}
