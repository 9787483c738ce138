/*
 * A playing area that grows with the number of players. It is centred on the origin, and is 1.5
 * times as wide as it is high. A world keeps `size`, which is half the height, in a Fixed.
 */
#pragma once

#include "common/world.h"

#define ARENA_MIN_SIZE 150
#define ARENA_MAX_SIZE 330
#define ARENA_ASPECT 1.5

#define ARENA_FIELD(Struct, member)                                                   \
    FIXED_FIELD("size", Struct, member, .min = ARENA_MIN_SIZE, .max = ARENA_MAX_SIZE, \
                .initial = ARENA_MIN_SIZE)

Fixed arena_size_for(const WorldBase *base);

/* The size one tick later. It changes slowly, so that a join or a leave does not disturb play. */
Fixed arena_ease(const WorldBase *base, Fixed size);

/* Whether the opening countdown is still running. During it, a join repositions every player. */
static inline bool arena_is_forming(const WorldBase *base)
{
    return base->tick < COUNTDOWN_TICKS && !world_in_play(base);
}

/* Half the width and half the height. */
Vec2 arena_extent(Fixed size);

/* The starting position of `base->players[index]`. The positions are spread evenly round the
 * centre, and rotated by the seed so that no seat is favoured. */
Vec2 arena_start(const WorldBase *base, Fixed size, uint32_t index);
