#include "common/worlds/circles/motion.h"

#include "common/trig.h"

#define GRAVITY 0.06

enum {
    FOUNTAIN_TICKS = 25,
    MAX_ESCAPE_STEPS = 64,
};

Vec2 circles_nearest_on_line(const CirclesLine *line, Vec2 axis, Vec2 point)
{
    double along = vec2_dot(vec2_sub(point, line->centre), axis);
    along = scalar_clamp(along, -line->length / 2, line->length / 2);
    return vec2_add(line->centre, vec2_scale(axis, along));
}

bool circles_touch(const Circle *circle, const CirclesLine *line, Vec2 axis)
{
    Vec2 nearest = circles_nearest_on_line(line, axis, circle->centre);
    return vec2_distance(circle->centre, nearest) < CIRCLE_RADIUS;
}

/* A centre exactly on the line has no side, so the line's perpendicular is the normal. */
static Vec2 normal_at(const Circle *circle, const CirclesLine *line, Vec2 axis)
{
    Vec2 away = vec2_sub(circle->centre, circles_nearest_on_line(line, axis, circle->centre));
    return vec2_length(away) > 1e-12 ? vec2_unit(away) : vec2(axis.y, -axis.x);
}

void circles_bounce(Circle *circle, const CirclesLine *line, Vec2 axis)
{
    circle->bounces++;
    circle->velocity = vec2_reflect(circle->velocity, normal_at(circle, line, axis));
    for (int i = 0; i < MAX_ESCAPE_STEPS; i++) {
        circle->centre = vec2_add(circle->centre, circle->velocity);
        if (!circles_touch(circle, line, axis))
            return;
    }
    /* It is too slow ever to get clear by itself. */
    circle->centre = vec2_add(circles_nearest_on_line(line, axis, circle->centre),
                              vec2_scale(normal_at(circle, line, axis), CIRCLE_RADIUS));
}

static bool is_in_field(const Circles *world, Vec2 centre)
{
    return centre.x > -CIRCLE_RADIUS && centre.x < world->width + CIRCLE_RADIUS &&
           centre.y > -CIRCLE_RADIUS && centre.y < world->height + CIRCLE_RADIUS;
}

static void fall(Circles *world)
{
    Vec2 axes[MAX_CIRCLES_LINES];
    for (uint32_t i = 0; i < world->line_count; i++)
        axes[i] = trig_direction(world->lines[i].angle);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->circle_count; i++) {
        Circle circle = world->circles[i];
        for (uint32_t j = 0; j < world->line_count; j++) {
            if (circles_touch(&circle, &world->lines[j], axes[j]))
                circles_bounce(&circle, &world->lines[j], axes[j]);
        }
        circle.velocity.y += GRAVITY;
        circle.centre = vec2_add(circle.centre, circle.velocity);
        if (is_in_field(world, circle.centre))
            world->circles[kept++] = circle;
    }
    world->circle_count = kept;
}

void circles_drop(Circles *world, Vec2 centre, int owner)
{
    if (world->circle_count < MAX_CIRCLES)
        world->circles[world->circle_count++] =
            (Circle){.id = world->next_id++, .owner = (int8_t)owner, .centre = centre};
}

/* The order matters, because a tiny negative angle plus a turn rounds to a whole turn. */
static void spin(CirclesLine *line)
{
    line->angle += line->spin;
    if (line->angle < 0)
        line->angle += TRIG_TURN;
    if (line->angle >= TRIG_TURN)
        line->angle -= TRIG_TURN;
}

void circles_move(Circles *world)
{
    fall(world);
    if (world->base.tick % FOUNTAIN_TICKS == 1)
        circles_drop(world, vec2(world->width / 2, -CIRCLE_RADIUS), CIRCLES_NOBODY);
    for (uint32_t i = 0; i < world->line_count; i++)
        spin(&world->lines[i]);
}
