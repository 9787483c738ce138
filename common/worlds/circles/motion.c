#include "common/worlds/circles/motion.h"

#include "common/trig.h"

#define GRAVITY 0.06

enum {
    FOUNTAIN_TICKS = 25,
    MAX_ESCAPE_STEPS = 64,
};

Segment circles_segment(const CirclesLine *line)
{
    return (Segment){line->centre, trig_direction(line->angle), line->length};
}

void circles_bounce(Circle *circle, Segment line)
{
    circle->bounces++;
    circle->velocity = vec2_reflect(circle->velocity, circles_contact(circle->centre, line).normal);
    for (int i = 0; i < MAX_ESCAPE_STEPS; i++) {
        circle->centre = vec2_add(circle->centre, circle->velocity);
        if (circles_contact(circle->centre, line).depth <= 0)
            return;
    }
    /* It is too slow ever to get clear by itself. */
    Vec2 out = vec2_scale(circles_contact(circle->centre, line).normal, CIRCLE_RADIUS);
    circle->centre = vec2_add(segment_nearest(line, circle->centre), out);
}

static bool is_in_field(const Circles *world, Vec2 centre)
{
    return centre.x > -CIRCLE_RADIUS && centre.x < world->width + CIRCLE_RADIUS &&
           centre.y > -CIRCLE_RADIUS && centre.y < world->height + CIRCLE_RADIUS;
}

static void fall(Circles *world)
{
    Segment lines[MAX_CIRCLES_LINES];
    for (uint32_t i = 0; i < world->line_count; i++)
        lines[i] = circles_segment(&world->lines[i]);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->circle_count; i++) {
        Circle circle = world->circles[i];
        for (uint32_t j = 0; j < world->line_count; j++) {
            if (circles_contact(circle.centre, lines[j]).depth > 0)
                circles_bounce(&circle, lines[j]);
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
