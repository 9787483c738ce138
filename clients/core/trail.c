#include "clients/core/trail.h"

enum {
    POINT_SPACING_MS = 22,
    TRAIL_LIFE_MS = POINT_SPACING_MS * (TRAIL_POINTS - 1),
};

void trail_advance(Trail *trail, Vec2 position, double elapsed_ms)
{
    for (uint32_t i = 0; i < trail->count; i++)
        trail->points[i].age_ms += (float)elapsed_ms;
    if (trail->count > 0 && trail->points[0].age_ms < POINT_SPACING_MS)
        return;
    if (trail->count == TRAIL_POINTS)
        trail->count--;
    ARRAY_INSERT(trail->points, trail->count, 0);
    trail->points[0] = (TrailPoint){(float)position.x, (float)position.y, 0};
}

void trail_draw(const Trail *trail, const Body *body, Canvas *canvas)
{
    Vec2 from = body->position;
    for (uint32_t i = 0; i < trail->count && trail->points[i].age_ms < TRAIL_LIFE_MS; i++) {
        Vec2 to = vec2(trail->points[i].x, trail->points[i].y);
        double left = 1 - trail->points[i].age_ms / (double)TRAIL_LIFE_MS;
        if (vec2_distance(from, to) < canvas_pixels(canvas, 0.5))
            continue;
        canvas_line(canvas, from, to, body->trail * (0.35 + 0.65 * left),
                    colour_fade(body->colour, 0.3 * left));
        from = to;
    }
}
