/* Paddles and balls as the players and the referee know them, whichever mode is played. */
#pragma once

#include "common/world.h"

enum {
    MAX_RALLY_BALLS = 48,
};

typedef struct RallyBall {
    uint8_t id, serves;
    int hitter;
    bool flying;
    Vec2 centre, direction;
} RallyBall;

typedef struct RallyPaddle {
    double left, width; /* 0 wide in an empty seat */
} RallyPaddle;

typedef struct Rally {
    uint32_t board;
    double width, radius;
    double key_step, pointer_step; /* a paddle's, in a tick */
    double line, floor; /* the heights of a ball's centre between which a paddle can return it */
    RallyPaddle paddles[MAX_PLAYERS]; /* by player number */
    uint32_t ball_count;
    RallyBall balls[MAX_RALLY_BALLS];
} Rally;

typedef struct RallyMode {
    const World *world;
    void (*read)(const void *state, Rally *rally);
    void (*place_paddle)(void *state, int player, double left);
} RallyMode;

extern const RallyMode CLASSIC_RALLY, ARCADE_RALLY;

typedef enum TouchKind {
    TOUCH_NONE,
    TOUCH_HIT,
    TOUCH_LOSS,
} TouchKind;

typedef struct Touch {
    TouchKind kind;
    int player; /* who hit it, or in whose stretch it came down */
} Touch;

/* What became of a ball in one step. */
Touch rally_touch(const Rally *before, const Rally *after, uint8_t ball_id);
/* The players, who are numbered from 0 with no gaps, each keep an equal stretch of the board. */
int rally_keeper(const Rally *rally, double x);
/* How far a paddle is from touching a ball at `x`; below 0 it does. */
double rally_gap(const Rally *rally, RallyPaddle paddle, double x);
