/* Points and directions in the plane. y points down. */
#pragma once

#include "common/scalar.h"

typedef struct Vec2 {
    double x, y;
} Vec2;

static inline Vec2 vec2(double x, double y)
{
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, double factor)
{
    return vec2(v.x * factor, v.y * factor);
}

static inline double vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - b.x * a.y;
}

static inline double vec2_length(Vec2 v)
{
    return scalar_sqrt(vec2_dot(v, v));
}

static inline double vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

/* The zero vector has no direction, and stays zero. */
static inline Vec2 vec2_unit(Vec2 v)
{
    double length = vec2_length(v);
    return length > 0 ? vec2(v.x / length, v.y / length) : vec2(0, 0);
}

static inline Vec2 vec2_reflect(Vec2 v, Vec2 unit_normal)
{
    return vec2_sub(v, vec2_scale(unit_normal, 2 * vec2_dot(v, unit_normal)));
}

/* Turns `v` by the angle whose cosine and sine are `turn`. */
static inline Vec2 vec2_rotate(Vec2 v, Vec2 turn)
{
    return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, double share)
{
    return vec2(scalar_lerp(from.x, to.x, share), scalar_lerp(from.y, to.y, share));
}
