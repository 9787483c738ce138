/*
 * The state of a game of Ring.
 *
 * The board's middle is (0, 0), and a ball's radius is 1. A bearing is an angle in radians from the
 * bottom of the board, and grows towards the right hand of whoever stands at the rim.
 */
#pragma once

#include "common/trig.h"
#include "common/world.h"

#define RING_BALL_RADIUS 1.0
/* A ball that is out flies on until it is so far past the rim. */
#define RING_OUT_DEPTH 3.0

enum {
    RING_MAX_BALLS = 72,
    RING_MAX_BRICKS = 384,

    RING_BRICK_POINTS = 10,
    RING_GOLD_POINTS = 50,
    RING_SMASH_POINTS = 50, /* times the number of smashes in a row */
    RING_MAX_SMASHES = 5,
    RING_GOAL_POINTS = 100,
    /* Conceding a goal costs the score divided by this, so no score goes below 0. */
    RING_GOAL_COST_PARTS = 10,

    RING_SAVES_FOR_FIRE = 4,
    RING_FIRE_BRICKS = 4,
    /* A ball bursts after this many bounces off bricks in a row, and is served again. Otherwise the
     * bricks of a large board would keep most balls from the players. */
    RING_MAX_RATTLES = 4,
    RING_SERVE_TICKS = 45,
    RING_WIDE_TICKS = 10 * TICKS_PER_SECOND,
    RING_SHIELD_TICKS = 6 * TICKS_PER_SECOND,
    RING_FRENZY_TICKS = 15 * TICKS_PER_SECOND,
    RING_NOBODY = -1,
};

typedef enum RingBrick {
    RING_BRICK_NONE,
    RING_BRICK_PLAIN,
    RING_BRICK_GOLD,
    RING_BRICK_WIDE,
    RING_BRICK_SHIELD,
    RING_BRICK_SPLIT,
    RING_BRICK_BOMB,
    RING_BRICK_KINDS,
} RingBrick;

/* A player's stretch of the rim, and the paddle in it. Times are on the game's `clock`. */
typedef struct RingGuard {
    uint8_t player;
    Fixed place;     /* of the paddle's middle: -1 at the stretch's left end, 1 at its right */
    double bearing;  /* of the stretch's middle */
    double reach;    /* the angle from there to either end */
    uint8_t streak;  /* saves since the last fireball or goal */
    uint8_t smashes; /* in a row, up to RING_MAX_SMASHES */
    uint8_t saves, goals, conceded, bonuses; /* counters, which wrap */
    uint8_t bonus;                           /* the last RingBrick that did something */
    uint32_t cost;                           /* the points lost to the last goal conceded */
    uint32_t fed_at;                         /* when a ball last came, or was served, this way */
    uint32_t goal_at, conceded_at, bonus_at, smash_at;
    uint32_t wide_until, shield_until;
} RingGuard;

typedef struct RingBall {
    uint32_t id;
    Fixed x, y;
    Fixed dx, dy;    /* in a tick */
    int8_t hitter;   /* for whom it scores, or RING_NOBODY */
    uint8_t bounces; /* it wraps */
    uint8_t rattles; /* bounces off bricks since it was last at the rim */
    uint8_t wait;    /* ticks until it is served */
    uint8_t fire;    /* how many more bricks it will burn straight through */
    bool out;        /* it has passed a paddle, and the goal has been counted */
} RingBall;

typedef struct Ring {
    WorldBase base;
    uint32_t clock;    /* ticks of play */
    uint8_t size;      /* indexes RING_BOARDS */
    uint8_t layouts;   /* counts the times that the rim was shared out, and wraps */
    uint32_t wave;     /* counts the patterns of bricks */
    uint32_t wave_age; /* in ticks */

    uint32_t guard_count, ball_count, brick_count;
    RingGuard guards[MAX_SEATS]; /* one for each of base.players, in the same order */
    RingBall balls[RING_MAX_BALLS];
    uint8_t bricks[RING_MAX_BRICKS]; /* each a RingBrick: row by row, from the innermost */
} Ring;

static inline Vec2 ring_point(double bearing, double radius)
{
    Vec2 turn = trig_direction(bearing);
    return vec2(radius * turn.y, radius * turn.x);
}

static inline double ring_bearing(Vec2 point)
{
    return trig_angle(vec2(point.y, point.x));
}

/* The same bearing, from -pi to pi. */
static inline double ring_wrap(double bearing)
{
    double turns = bearing / TRIG_TURN;
    return bearing - TRIG_TURN * (int32_t)(turns + (turns < 0 ? -0.5 : 0.5));
}

static inline Vec2 ring_ball_centre(const RingBall *ball)
{
    return vec2(fixed_to_double(ball->x), fixed_to_double(ball->y));
}

static inline Vec2 ring_ball_velocity(const RingBall *ball)
{
    return vec2(fixed_to_double(ball->dx), fixed_to_double(ball->dy));
}

/* NULL for an empty seat, and for RING_NOBODY. */
static inline const RingGuard *ring_guard_of(const Ring *game, int player)
{
    const Player *seat = world_player(game, player);
    return seat != NULL ? &game->guards[seat - game->base.players] : NULL;
}

static inline const Player *ring_player_of(const Ring *game, const RingGuard *guard)
{
    return &game->base.players[guard - game->guards];
}

/* The last seconds, or the last third of a short game: more balls, faster, for double points. */
static inline bool ring_in_frenzy(const Ring *game)
{
    uint32_t length = game->base.contest.seconds * TICKS_PER_SECOND;
    uint32_t frenzy = length / 3 < RING_FRENZY_TICKS ? length / 3 : RING_FRENZY_TICKS;
    return length > 0 && world_ticks_left(game) < frenzy;
}

/* A new ball is served whenever there are fewer than this. */
static inline uint32_t ring_least_balls(const Ring *game)
{
    return game->guard_count + 1 + (ring_in_frenzy(game) ? game->guard_count / 2 : 0);
}

/* Whether there are so many balls that only twin bricks already on the board may add more. */
static inline bool ring_is_crowded(const Ring *game)
{
    return game->ball_count >= ring_least_balls(game) + 1 + game->guard_count / 4;
}
