#include "common/worlds/fishbowl/feast/scene/bed.h"

#include "common/random.h"
#include "common/trig.h"
#include "common/worlds/fishbowl/scene/water.h"

#define SUNLIGHT 0x7fe8ffffU
#define PEBBLE_COLOUR 0x8fb4b8ffU
#define PEBBLE_SPACING 7.0

enum {
    GLOWS = 7,
    PEBBLE_ROWS = 3,
};

static void draw_light(Canvas *canvas, Vec2 glass)
{
    for (int glow = 1; glow <= GLOWS; glow++) {
        Vec2 radii = {0.105 * glow * glass.x, 0.085 * glow * glass.y};
        canvas_ellipse(canvas, vec2(0, radii.y - 0.99 * glass.y), radii, vec2(1, 0),
                       colour_fade(SUNLIGHT, 0.013));
    }
}

/* Each row lies higher on the glass than the one in front of it, and is shorter and dimmer. */
static void draw_pebbles(Canvas *canvas, Vec2 glass, int row)
{
    Random random = {.seed = 3, .stream = (uint32_t)row};
    int half = (int)((0.72 - 0.17 * row) * glass.x / PEBBLE_SPACING / 1.4);
    for (int n = -half; n <= half; n++) {
        Vec2 way = trig_direction(TRIG_PI / 2 + 1.4 * n * PEBBLE_SPACING / glass.x);
        double radius = random_between(&random, 4, 7.5);
        double inset = 0.8 * radius + 6 * row;
        double light = random_between(&random, 0.16, 0.34) - 0.04 * row;
        canvas_ellipse(canvas, vec2(way.x * (glass.x - inset), way.y * (glass.y - inset)),
                       vec2(radius, 0.7 * radius),
                       trig_direction(random_between(&random, -0.5, 0.5)),
                       colour_mix(DEEP_WATER, PEBBLE_COLOUR, light));
    }
}

void feast_draw_bed(Canvas *canvas, Vec2 glass)
{
    draw_light(canvas, glass);
    for (int row = PEBBLE_ROWS - 1; row >= 0; row--)
        draw_pebbles(canvas, glass, row);
}
