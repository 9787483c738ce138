#include "common/worlds/circles/catch/scene/figures.h"

#include "common/worlds/circles/catch/state.h"

#define LINE_WIDTH 4.0
#define HOOP_COLOUR 0x5b6275ffU

enum {
    RAYS = 8,
    NET_CORDS = 10,
};

static Vec2 on_ring(Vec2 centre, double radius, double turns)
{
    return vec2_add(centre, vec2_scale(trig_direction(TRIG_TURN * turns), radius));
}

void catch_draw_circle(Canvas *canvas, const CircleFigure *circle)
{
    double opacity = (circle->colour & 0xff) / 255.0;
    Vec2 centre = circle->centre;
    double radius = circle->radius;
    for (int ray = 0; ray < RAYS && circle->gold; ray++) {
        double turns = circle->spin + (double)ray / RAYS;
        canvas_triangle(canvas, on_ring(centre, radius, turns - 0.08),
                        on_ring(centre, radius, turns + 0.08), on_ring(centre, 2 * radius, turns),
                        colour_fade(CATCH_GOLD, opacity));
    }
    if (circle->gold)
        canvas_disc(canvas, centre, 1.18 * radius, colour_fade(CATCH_INK, opacity));
    canvas_disc(canvas, centre, radius, circle->colour);
    if (circle->mine)
        canvas_disc(canvas, centre, 0.42 * radius, colour_fade(COLOUR_WHITE, opacity));
}

void catch_draw_line(Canvas *canvas, Segment line, Colour colour, bool mine)
{
    Vec2 centre = line.centre;
    Vec2 half = vec2_scale(line.axis, line.length / 2);
    Vec2 from = vec2_sub(centre, half);
    Vec2 to = vec2_add(centre, half);
    Colour edge = mine ? CATCH_INK : colour_mix(colour, colour & 0xff, 0.3);
    double rim = mine ? 1.7 : 0.6;
    if (mine)
        canvas_disc(canvas, centre, 0.62 * CATCH_LINE_LENGTH, colour_fade(colour, 0.16));
    canvas_line(canvas, from, to, LINE_WIDTH + 2 * rim, edge);
    canvas_disc(canvas, centre, LINE_WIDTH + rim, edge);
    canvas_line(canvas, from, to, LINE_WIDTH, colour);
    canvas_disc(canvas, centre, LINE_WIDTH, colour);
    canvas_line(canvas, vec2_lerp(from, to, 0.48), vec2_lerp(from, to, 0.52), 0.6 * LINE_WIDTH,
                colour | 0xffffff00U);
}

void catch_draw_crease(Canvas *canvas, Vec2 centre)
{
    canvas_disc(canvas, centre, CATCH_CREASE_RADIUS, colour_fade(HOOP_COLOUR, 0.1));
    canvas_ring(canvas, centre, vec2(CATCH_CREASE_RADIUS, CATCH_CREASE_RADIUS), 1,
                colour_fade(HOOP_COLOUR, 0.45));
}

/* Seen from above: a hoop, and a net that narrows away from the eye. It has nobody's colour. */
void catch_draw_basket(Canvas *canvas, Vec2 centre, double glow, Colour colour)
{
    double radius = CATCH_BASKET_RADIUS * (1 + 0.2 * glow);
    double throat = 0.38 * radius;
    Colour cord = HOOP_COLOUR;
    canvas_disc(canvas, vec2(centre.x + 1.5, centre.y + 3), radius + 3,
                colour_fade(CATCH_INK, 0.13));
    canvas_disc(canvas, centre, radius, colour_mix(COLOUR_WHITE, colour, glow));
    canvas_disc(canvas, centre, throat, colour_fade(HOOP_COLOUR, 0.35));
    for (int i = 0; i < NET_CORDS; i++) {
        Vec2 knot = on_ring(centre, radius, (double)i / NET_CORDS);
        canvas_line(canvas, knot, on_ring(centre, throat, (i + 1.0) / NET_CORDS), 0.8, cord);
        canvas_line(canvas, knot, on_ring(centre, throat, (i - 1.0) / NET_CORDS), 0.8, cord);
    }
    canvas_ring(canvas, centre, vec2(radius, radius), 5, CATCH_INK);
    canvas_ring(canvas, centre, vec2(radius, radius), 1.4, COLOUR_WHITE);
}
