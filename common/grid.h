/*
 * Points on a grid, for states and inputs that must be cheap to send. The stream encodes the
 * difference between a number and its guess, and trailing zero bits cost almost nothing. So
 * calculate in Vec2, and round what you store in the state.
 */
#pragma once

#include "common/field.h"
#include "common/vec2.h"

typedef struct GridPoint {
    Fixed x, y;
} GridPoint;

/* The nearest multiple of `spacing`, which is a power of two from 1/256 up. */
static inline Fixed grid_round(double value, double spacing)
{
    double steps = scalar_clamp(value, -FIXED_LIMIT, FIXED_LIMIT) / spacing;
    return (Fixed)(steps + (steps < 0 ? -0.5 : 0.5)) * (Fixed)(spacing * FIXED_ONE);
}

static inline GridPoint grid_point(Vec2 point, double spacing)
{
    return (GridPoint){grid_round(point.x, spacing), grid_round(point.y, spacing)};
}

static inline Vec2 grid_vec2(GridPoint point)
{
    return vec2(fixed_to_double(point.x), fixed_to_double(point.y));
}

/* A cheap test to run before an exact one: both coordinates differ by less than `reach`. */
static inline bool grid_near(GridPoint a, GridPoint b, Fixed reach)
{
    return a.x - b.x < reach && b.x - a.x < reach && a.y - b.y < reach && b.y - a.y < reach;
}
