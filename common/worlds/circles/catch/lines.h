/* The players' lines in Catch: they go where they are led, and turn to face that way. */
#pragma once

#include "common/worlds/circles/catch/state.h"

/* A line goes at full speed to a pointer that is this far off, and slows as it arrives. */
#define CATCH_LEASH 20.0

/* A line in the form that the base rules use, and how far it has moved in this tick. */
typedef struct CatchSwing {
    CirclesLine line;
    Vec2 axis, velocity;
} CatchSwing;

/* Fills one swing for each line. */
void catch_move_lines(Catch *game, CatchSwing swings[MAX_SEATS]);

/* The input that leads a line to `point`. */
Input catch_lead_to(Vec2 point);
