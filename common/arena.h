/*
 * A playing area about the origin, half as wide again as it is high, that has room for however many
 * play. A world keeps its `size`, which is half its height, in a Fixed.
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

/* The size one tick later. It changes slowly, for those who are playing while others come and go.
 */
Fixed arena_ease(const WorldBase *base, Fixed size);

/* Whether the opening countdown still runs, in which a newcomer has everyone placed anew. */
static inline bool arena_is_forming(const WorldBase *base)
{
    return base->tick < COUNTDOWN_TICKS && !world_in_play(base);
}

/* Half the width and half the height. */
Vec2 arena_extent(Fixed size);

/* Where `base->players[index]` begins. The places are spread evenly round the middle, and turned by
 * the seed so that no seat is favoured. */
Vec2 arena_start(const WorldBase *base, Fixed size, uint32_t index);
