/* A simulated player's hand: it takes time to get anywhere, is a little off, and never rests. */
#pragma once

#include "common/memory.h"
#include "common/random.h"
#include "common/vec2.h"

typedef struct Hand {
    Random random;
    double sloppiness; /* 0.5 for a careful player, 1 for an ordinary one, 2 for a sloppy one */
    bool slow;         /* it takes twice as long to get anywhere */
    bool placed;
    Vec2 position, velocity;
    Vec2 error;           /* in standard deviations */
    uint32_t error_ticks; /* until it is drawn anew */
    double notes[8];      /* the player's own memory, such as what it is after; 0 at first */
} Hand;

/* Moves for one tick towards `goal`, and returns where the pointer is. `spread` is the standard
 * deviation of an ordinary player's error along each axis, in the units of `goal`. */
Vec2 hand_move(Hand *hand, Vec2 goal, double spread);
