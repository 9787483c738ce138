#include "clients/core/view/trail.h"

enum {
    POINT_SPACING_MS = 28,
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
    TrailPoint from = {(float)body->position.x, (float)body->position.y, 0};
    for (uint32_t i = 0; i < trail->count && trail->points[i].age_ms < TRAIL_LIFE_MS; i++) {
        TrailPoint to = trail->points[i];
        if (vec2_distance(vec2(from.x, from.y), vec2(to.x, to.y)) < canvas_pixels(canvas, 0.5))
            continue;
        double left = 1 - (from.age_ms + to.age_ms) / (2.0 * TRAIL_LIFE_MS);
        canvas_line(canvas, vec2(from.x, from.y), vec2(to.x, to.y),
                    body->trail * (0.35 + 0.65 * left), colour_fade(body->colour, 0.3 * left));
        from = to;
    }
}
