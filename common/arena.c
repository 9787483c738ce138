#include "common/arena.h"

#include "common/grid.h"
#include "common/random.h"
#include "common/trig.h"

#define START_RADIUS 0.7

enum {
    EASE_STEP = FIXED_ONE / 4,
    START_STREAM = 1000, /* well above the random streams that worlds use */
};

Fixed arena_size_for(const WorldBase *base)
{
    double least = ARENA_MIN_SIZE * ARENA_MIN_SIZE;
    double most = ARENA_MAX_SIZE * ARENA_MAX_SIZE;
    double share = (double)base->player_count / MAX_SEATS;
    return grid_round(scalar_sqrt(scalar_lerp(least, most, share)), 1);
}

Fixed arena_ease(const WorldBase *base, Fixed size)
{
    return size + (Fixed)scalar_clamp(arena_size_for(base) - size, -EASE_STEP, EASE_STEP);
}

Vec2 arena_extent(Fixed size)
{
    return vec2(ARENA_ASPECT * fixed_to_double(size), fixed_to_double(size));
}

Vec2 arena_start(const WorldBase *base, Fixed size, uint32_t index)
{
    double turns = random_draw(base->seed, START_STREAM, 0) + (double)index / base->player_count;
    Vec2 way = vec2_scale(trig_direction(TRIG_TURN * turns), START_RADIUS);
    Vec2 extent = arena_extent(size);
    return vec2(way.x * extent.x, way.y * extent.y);
}
