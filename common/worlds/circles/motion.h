/* The base rules of circles: falling, bouncing and spinning. */
#pragma once

#include "common/worlds/circles/state.h"

/* `axis` is trig_direction(line->angle), which is worth working out once for all circles. */
Vec2 circles_nearest_on_line(const CirclesLine *line, Vec2 axis, Vec2 point);

bool circles_touch(const Circle *circle, const CirclesLine *line, Vec2 axis);

/* Reflects a circle that touches the line, and moves it clear. */
void circles_bounce(Circle *circle, const CirclesLine *line, Vec2 axis);

/* Appends a circle at rest, if there is room. */
void circles_drop(Circles *world, Vec2 centre, int owner);

void circles_move(Circles *world);
