/*
 * Collisions of discs, segments and boxes, which give the same bits with every compiler.
 *
 *     Contact contact = collide_disc_box((Disc){ball->centre, RADIUS}, brick);
 *     if (contact.depth > 0) {
 *         ball->centre = contact_separate(contact, ball->centre);
 *         ball->velocity = contact_bounce(contact, ball->velocity, 1);
 *     }
 *
 * They compare shapes where they are, and not along their paths. Move a disc by less than its
 * radius between two tests, or it may pass through a segment. A point is a disc of radius 0.
 */
#pragma once

#include "common/box.h"

typedef struct Disc {
    Vec2 centre;
    double radius;
} Disc;

typedef struct Segment {
    Vec2 centre;
    Vec2 axis; /* a unit vector along it, such as trig_direction(angle) */
    double length;
} Segment;

/* How the first shape of a pair meets the second. */
typedef struct Contact {
    double depth; /* above 0 if they overlap; otherwise minus the gap between them */
    Vec2 normal;  /* the shortest way out for the first shape; always a unit vector */
} Contact;

static inline Segment segment_between(Vec2 from, Vec2 to)
{
    Vec2 way = vec2_sub(to, from);
    double length = vec2_length(way);
    return (Segment){vec2_lerp(from, to, 0.5), length > 0 ? vec2_unit(way) : vec2(1, 0), length};
}

static inline Vec2 segment_nearest(Segment segment, Vec2 point)
{
    double along = vec2_dot(vec2_sub(point, segment.centre), segment.axis);
    along = scalar_clamp(along, -segment.length / 2, segment.length / 2);
    return vec2_add(segment.centre, vec2_scale(segment.axis, along));
}

/* For shapes of your own: a disc against the shape's nearest point. A centre that lies on that
 * point is on no side of it, and gets the normal `otherwise`. */
static inline Contact collide_disc_point(Disc disc, Vec2 point, Vec2 otherwise)
{
    Vec2 away = vec2_sub(disc.centre, point);
    double distance = vec2_length(away);
    return (Contact){disc.radius - distance, distance > 1e-12 ? vec2_unit(away) : otherwise};
}

/* Of two discs with the same centre, the first leaves upwards. */
static inline Contact collide_discs(Disc a, Disc b)
{
    return collide_disc_point((Disc){a.centre, a.radius + b.radius}, b.centre, vec2(0, -1));
}

/* For a thick segment with round ends, add half of its thickness to the disc's radius. */
static inline Contact collide_disc_segment(Disc disc, Segment segment)
{
    return collide_disc_point(disc, segment_nearest(segment, disc.centre),
                              vec2(segment.axis.y, -segment.axis.x));
}

/* A centre inside the box leaves by the nearest side. */
static inline Contact collide_disc_box(Disc disc, Box box)
{
    double left = disc.centre.x - box.x, right = box.x + box.width - disc.centre.x;
    double top = disc.centre.y - box.y, bottom = box.y + box.height - disc.centre.y;
    Contact across = {scalar_min(left, right), {left <= right ? -1 : 1, 0}};
    Contact down = {scalar_min(top, bottom), {0, top <= bottom ? -1 : 1}};
    Contact side = across.depth < down.depth ? across : down;
    if (side.depth < 0)
        return collide_disc_point(disc, box_nearest(box, disc.centre), side.normal);
    return (Contact){side.depth + disc.radius, side.normal};
}

static inline Contact collide_boxes(Box a, Box b)
{
    Box grown = {b.x - a.width, b.y - a.height, b.width + a.width, b.height + a.height};
    return collide_disc_box((Disc){{a.x, a.y}, 0}, grown);
}

/* Where the first shape's `position` must go for the two to overlap no more. */
static inline Vec2 contact_separate(Contact contact, Vec2 position)
{
    return vec2_add(position, vec2_scale(contact.normal, scalar_max(contact.depth, 0)));
}

/* The first shape's velocity after it hits the second, which is at rest. With a `restitution` of 1
 * it keeps its speed, and with 0 it slides. A shape that is already leaving is not turned back. */
static inline Vec2 contact_bounce(Contact contact, Vec2 velocity, double restitution)
{
    double closing = scalar_min(vec2_dot(velocity, contact.normal), 0);
    return vec2_sub(velocity, vec2_scale(contact.normal, (1 + restitution) * closing));
}
