#include "common/worlds/fishbowl/feast/scene/food_figure.h"

#include "common/worlds/fishbowl/feast/state.h"

#define CURL_RADIUS 6.0

enum {
    SEGMENTS = 6,
};

static Vec2 on_curl(Vec2 centre, double angle, double radius)
{
    return vec2_add(centre, vec2_scale(trig_direction(angle), radius));
}

/* It curls from its head, at the upper left, over to its tail. */
static void draw_shrimp(Canvas *canvas, Vec2 centre, double beat, double opacity)
{
    const double head_angle = -2.3;
    double stride = 0.7 + 0.04 * beat;
    Colour shell = colour_fade(SHRIMP_COLOUR, opacity);
    Colour pale = colour_fade(colour_mix(SHRIMP_COLOUR, COLOUR_WHITE, 0.45), opacity);
    double tail_angle = head_angle + stride * (SEGMENTS - 1);
    canvas_triangle(canvas, on_curl(centre, tail_angle, CURL_RADIUS),
                    on_curl(centre, tail_angle + 0.8, 10), on_curl(centre, tail_angle + 1.3, 4),
                    shell);
    for (int i = SEGMENTS - 1; i >= 0; i--)
        canvas_disc(canvas, on_curl(centre, head_angle + stride * i, CURL_RADIUS), 4.4 - 0.45 * i,
                    i % 2 == 0 ? shell : pale);
    Vec2 head = on_curl(centre, head_angle, CURL_RADIUS);
    canvas_line(canvas, head, vec2(head.x - 10, head.y - 3 - beat), 0.7, shell);
    canvas_line(canvas, head, vec2(head.x - 9, head.y + 3 + beat), 0.7, shell);
    canvas_disc(canvas, vec2(head.x - 1.2, head.y - 1), 1, colour_fade(COLOUR_BLACK, opacity));
}

void food_figure_draw(Canvas *canvas, Vec2 centre, bool shrimp, double beat, double opacity)
{
    Colour colour = shrimp ? SHRIMP_COLOUR : CRUMB_COLOUR;
    double glow = shrimp ? 17 + 1.5 * beat : FEAST_CRUMB_RADIUS * (1.9 + 0.25 * beat);
    canvas_disc(canvas, centre, glow, colour_fade(colour, 0.18 * opacity));
    if (shrimp)
        draw_shrimp(canvas, centre, beat, opacity);
    else
        canvas_disc(canvas, centre, FEAST_CRUMB_RADIUS, colour_fade(colour, opacity));
}
