/* The state of Feast, and its constants. */
#pragma once

#include "common/grid.h"
#include "common/worlds/fishbowl/state.h"

#define FEAST_CRUMB_RADIUS 4.2

enum {
    FEAST_MAX_FOOD = 160,
    FEAST_DASH_BUTTON = 0,
    FEAST_DASH_TICKS = 24,                           /* in which a dashing fish bumps */
    FEAST_RECHARGE_TICKS = 5 * TICKS_PER_SECOND / 2, /* from one dash to the next */
    FEAST_DAZE_TICKS = 36,                           /* a bumped fish neither steers nor eats */
    FEAST_SHIELD_TICKS = 4 * TICKS_PER_SECOND,       /* nor can it be bumped again */
    FEAST_SINK_TICKS = TICKS_PER_SECOND, /* food shows this long before it can be eaten */
    FEAST_SPILL_TICKS = 20,              /* the same, for food that a fish has dropped */
    FEAST_SHRIMP_POINTS = 5,
    FEAST_DASH_COST = 1,
    FEAST_MAX_DROP = 4,
    FEAST_FINALE_TICKS = 15 * TICKS_PER_SECOND,
};

/* A Fish on the grid, with the timers of this game. They count down to 0. */
typedef struct FeastFish {
    uint8_t player;
    GridPoint position, velocity;
    uint8_t heading;
    uint32_t bump_tick, flinch_tick;
    uint8_t recharge;
    uint8_t shield;
    uint8_t dropped;    /* how much, when it was last bumped */
    int8_t dash_points; /* what its last dash cost, or won once it has bumped */
} FeastFish;

typedef struct FeastFood {
    uint32_t id;
    GridPoint position;
    GridPoint spill; /* the way from the fish that dropped it; zero for food from above */
    uint8_t wait;    /* ticks until it can be eaten */
    bool shrimp;
} FeastFood;

typedef struct Feast {
    WorldBase base;
    Fixed size; /* of the arena, which the bowl fills */
    uint32_t next_id;
    uint32_t fish_count, food_count;
    FeastFish fish[MAX_SEATS];      /* one for each of base.players, in the same order */
    FeastFood food[FEAST_MAX_FOOD]; /* oldest first */
} Feast;

/* The seed's random streams. Each bot has one of its own, from FEAST_BOT_STREAM on. */
typedef enum FeastStream {
    FEAST_FOOD_STREAM,
    FEAST_BOT_STREAM,
} FeastStream;

static inline double feast_fish_angle(const FeastFish *fish)
{
    return fish->heading * (TRIG_TURN / 256);
}

static inline bool feast_is_dashing(const FeastFish *fish)
{
    return fish->recharge > FEAST_RECHARGE_TICKS - FEAST_DASH_TICKS;
}

static inline bool feast_is_dazed(const FeastFish *fish)
{
    return fish->shield > FEAST_SHIELD_TICKS - FEAST_DAZE_TICKS;
}

/* A fish grows with what it has eaten: it reaches more food, and is easier to hit. */
static inline double feast_fish_radius(uint32_t score)
{
    return FISH_RADIUS * (0.9 + 0.35 * scalar_min(score / 80.0, 1));
}
