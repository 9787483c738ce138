/* The fishbowl's state. */
#pragma once

#include "common/trig.h"
#include "common/world.h"

/* The ellipse, about the origin, in which the fishes' centres stay. */
#define BOWL_HALF_WIDTH 200.0
#define BOWL_HALF_HEIGHT 100.0
#define FISH_RADIUS 15.0
#define FOOD_RADIUS 3.0

enum {
    MAX_FOOD = 8,
};

typedef struct Fish {
    uint8_t player;
    uint8_t heading;      /* where it faces, in 256ths of a turn; only for drawing */
    uint32_t bump_tick;   /* when it last met the glass */
    uint32_t flinch_tick; /* when it last bounced off the glass; 0 for never */
    Vec2 position, velocity;
} Fish;

typedef struct Food {
    uint32_t id;
    uint32_t tick; /* when it appeared */
    Vec2 position;
} Food;

typedef struct Fishbowl {
    WorldBase base;
    uint32_t next_food_id;
    uint32_t fish_count, food_count;
    Fish fish[MAX_PLAYERS]; /* one for each of base.players, in the same order */
    Food food[MAX_FOOD];
} Fishbowl;

static inline double fish_angle(const Fish *fish)
{
    return fish->heading * (TRIG_TURN / 256);
}
