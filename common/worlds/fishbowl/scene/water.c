#include "common/worlds/fishbowl/scene/water.h"

#include "common/random.h"
#include "common/trig.h"

/* A bowl of this half height has so many weeds and bubbles. */
#define PLAIN_DEPTH 115.0
#define WEEDS 9
#define BUBBLES 14

double water_sway(const View *view, double per_second, double phase)
{
    return trig_direction((view->calm ? 0 : per_second * view->time_s) + phase).y;
}

/* How far the glass is above and below the middle, at `x`. */
static double depth_at(Vec2 glass, double x)
{
    return glass.y * scalar_sqrt(1 - x * x / (glass.x * glass.x));
}

static void draw_weed(const View *view, Canvas *canvas, Vec2 glass, uint32_t n)
{
    Random random = {1, n, 0};
    double x = glass.x * ((n % 2 == 0 ? -0.49 : 0.56) + random_between(&random, -0.15, 0.15));
    double stride = random_between(&random, 5, 10) * scalar_sqrt(glass.y / PLAIN_DEPTH);
    Colour colour = colour_mix(DEEP_WATER, GLASS_COLOUR, random_between(&random, 0.2, 0.34));
    Vec2 from = {x, depth_at(glass, x) - 2};
    for (int joint = 1; joint <= 7; joint++) {
        Vec2 to = {x + 0.9 * joint * water_sway(view, 1.1, n - 0.7 * joint), from.y - stride};
        canvas_line(canvas, from, to, 4.6 - 0.5 * joint, colour);
        from = to;
    }
}

static void draw_bubble(const View *view, Canvas *canvas, Vec2 glass, uint32_t n)
{
    Random random = {2, n, 0};
    double x = random_between(&random, -0.8, 0.8) * glass.x;
    double radius = random_between(&random, 1, 2.6);
    double laps = random_next(&random) + (view->calm ? 0 : 4.6 * radius * view->time_s / glass.y);
    double rise = laps - (double)(int64_t)laps;
    Vec2 at = {x + 2 * water_sway(view, 2, n), (depth_at(glass, x) - 6) * (1 - 2 * rise)};
    canvas_ring(canvas, at, vec2(radius, radius), 0.5,
                colour_fade(COLOUR_WHITE, 1.2 * rise * (1 - rise)));
}

void water_draw(const View *view, Canvas *canvas, Vec2 glass)
{
    const Vec2 middle = {0, 0};
    const Vec2 level = {1, 0};
    canvas_ellipse(canvas, middle, glass, level, colour_mix(DEEP_WATER, GLASS_COLOUR, 0.16));
    for (int ring = 1; ring <= 3; ring++)
        canvas_ellipse(canvas, middle, vec2(glass.x - 4 * ring, glass.y - 4 * ring), level,
                       colour_mix(DEEP_WATER, GLASS_COLOUR, 0.16 - 0.035 * ring));
    for (uint32_t n = 0; n < WEEDS * glass.y / PLAIN_DEPTH; n++)
        draw_weed(view, canvas, glass, n);
    for (uint32_t n = 0; n < BUBBLES * glass.y / PLAIN_DEPTH; n++)
        draw_bubble(view, canvas, glass, n);
    canvas_ring(canvas, middle, vec2(glass.x + 1.5, glass.y + 1.5), 3, GLASS_COLOUR);
}
