/* The bricks: the waves in which they grow, and which of them a ball touches. */
#pragma once

#include "common/worlds/breakout/ring/board.h"

enum {
    RING_TICKS_PER_ROW = 5, /* a wave grows from the middle outwards */
};

typedef struct RingContact {
    uint32_t brick;
    Vec2 normal; /* zero if the brick has grown over the ball */
} RingContact;

/* Lays out a new wave at once, for a board of a new size. */
void ring_reset_bricks(Ring *game);
void ring_grow_bricks(Ring *game);

/* Finds the brick that a ball at `centre` is deepest in. */
bool ring_touch_brick(const Ring *game, Vec2 centre, RingContact *contact);
