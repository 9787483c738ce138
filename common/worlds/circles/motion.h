/* The base rules of circles: falling, bouncing and spinning. */
#pragma once

#include "common/collide.h"
#include "common/worlds/circles/state.h"

Segment circles_segment(const CirclesLine *line);

static inline Contact circles_contact(Vec2 centre, Segment line)
{
    return collide_disc_segment((Disc){centre, CIRCLE_RADIUS}, line);
}

/* Reflects a circle that touches the line, and moves it clear. */
void circles_bounce(Circle *circle, Segment line);

/* Appends a circle at rest, if there is room. */
void circles_drop(Circles *world, Vec2 centre, int owner);

void circles_move(Circles *world);
