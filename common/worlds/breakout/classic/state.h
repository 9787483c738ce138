/* Classic Breakout's state. */
#pragma once

#include "common/worlds/breakout/phases.h"

#define BREAKOUT_BALL_RADIUS 0.2
#define BREAKOUT_BRICK_HEIGHT (1.0 / 3)
#define BREAKOUT_PADDLE_HEIGHT (1.0 / 3)

enum {
    BREAKOUT_LEVELS = 4,
    BREAKOUT_MAX_BALLS = 32,
    BREAKOUT_MAX_BRICKS = 1024,
    BREAKOUT_NOBODY = -1,
};

typedef enum BreakoutBallStatus {
    BREAKOUT_BALL_FLYING,
    BREAKOUT_BALL_HELD,   /* on its owner's paddle, until `launch_tick` at the latest */
    BREAKOUT_BALL_PARKED, /* there too, for as long as its owner is away */
} BreakoutBallStatus;

typedef enum BreakoutSurface {
    BREAKOUT_NOTHING,
    BREAKOUT_WALL,
    BREAKOUT_PADDLE,
    BREAKOUT_BRICK,
    BREAKOUT_FLOOR,
} BreakoutSurface;

typedef struct BreakoutBricks {
    double top;
    uint8_t columns, rows;
    uint32_t count;
    uint8_t hits[BREAKOUT_MAX_BRICKS]; /* row by row; 0 is no brick */
} BreakoutBricks;

typedef struct BreakoutPaddle {
    uint8_t player;
    double x; /* of its left edge */
    double width;
    uint32_t banked; /* the player's score when the level began */
} BreakoutPaddle;

typedef struct BreakoutBall {
    uint8_t id;
    int8_t owner;   /* the player whose paddle it returns to */
    int8_t hitter;  /* whose colour it has, and for whom it scores */
    uint8_t status; /* a BreakoutBallStatus */
    uint8_t met;    /* the BreakoutSurface that it met last */
    uint8_t serves; /* how often it was put on its paddle; it wraps */
    uint32_t launch_tick;
    uint32_t draws;
    Vec2 centre, direction;
} BreakoutBall;

typedef struct Breakout {
    WorldBase base;
    uint8_t phase;       /* a BreakoutPhase */
    uint32_t phase_tick; /* when the phase began */
    uint8_t level;       /* from 1 */
    uint32_t board;      /* counts the boards laid out, so that no two are alike */
    uint8_t crew;        /* the number of players that the lives were counted for */
    uint8_t lives;
    bool settled;       /* a brick was hit, so the board keeps its size */
    bool homing;        /* the balls seek the last bricks */
    uint32_t homing_at; /* the number of remaining bricks at which `homing` begins */
    double width, height, speed;
    BreakoutBricks bricks;
    uint32_t paddle_count, ball_count;
    BreakoutPaddle paddles[MAX_PLAYERS];    /* one for each of base.players, in the same order */
    BreakoutBall balls[BREAKOUT_MAX_BALLS]; /* in order of id */
} Breakout;

/* How far a paddle or a ball travels in a tick. */
static inline double breakout_tick_distance(const Breakout *game)
{
    return 1000.0 / TICKS_PER_SECOND * 0.005 * game->speed;
}

static inline double breakout_paddle_top(const Breakout *game)
{
    return game->height - BREAKOUT_PADDLE_HEIGHT;
}

static inline double breakout_paddle_centre(const BreakoutPaddle *paddle)
{
    return paddle->x + paddle->width / 2;
}

/* The top of a row of bricks. Row `rows` gives the bottom of the last. */
static inline double breakout_row_top(const BreakoutBricks *bricks, int row)
{
    return bricks->top + row * BREAKOUT_BRICK_HEIGHT;
}

static inline Vec2 breakout_brick_centre(const BreakoutBricks *bricks, uint32_t index)
{
    int row = (int)(index / bricks->columns);
    return vec2(index % bricks->columns + 0.5,
                breakout_row_top(bricks, row) + BREAKOUT_BRICK_HEIGHT / 2);
}

static inline uint32_t breakout_phase_age(const Breakout *game)
{
    return game->base.tick - game->phase_tick;
}

static inline bool breakout_shows_result(const Breakout *game)
{
    return breakout_phase_is_result(game->phase);
}

static inline void breakout_enter(Breakout *game, BreakoutPhase phase)
{
    game->phase = (uint8_t)phase;
    game->phase_tick = game->base.tick;
}
