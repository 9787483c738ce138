/* The base rules of circles: falling, bouncing and spinning. */
#pragma once

#include "common/worlds/circles/state.h"

/* `axis` is trig_direction(line->angle), which is worth working out once for all circles. */
Vec2 circles_nearest_on_line(const CirclesLine *line, Vec2 axis, Vec2 point);

/* Appends a circle at rest, if there is room. */
void circles_drop(Circles *world, Vec2 centre, int owner);

void circles_move(Circles *world);
