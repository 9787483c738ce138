/* The players' lines in Catch: they go where they are led, and turn to face that way. */
#pragma once

#include "common/collide.h"
#include "common/worlds/circles/catch/state.h"

/* A line goes at full speed to a pointer that is this far off, and slows as it arrives. */
#define CATCH_LEASH 20.0

/* Where a line is, and how far it has moved in this tick. */
typedef struct CatchSwing {
    Segment line;
    Vec2 velocity;
} CatchSwing;

/* A line that has hit nothing for a while grows, until it does. */
double catch_line_length(const CatchLine *line);

/* Fills one swing for each line. */
void catch_move_lines(Catch *game, CatchSwing swings[MAX_SEATS]);

/* The input that leads a line to `point`. */
Input catch_lead_to(Vec2 point);
