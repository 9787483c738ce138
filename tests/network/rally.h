/* Paddles and balls as the players and the hit checker know them, whichever mode is played.
 * Ring is unrolled: x runs along the rim from player 0's left, and y outwards. Of Mural it is only
 * the viewer's own cell. */
#pragma once

#include "common/world.h"

enum {
    MAX_RALLY_BALLS = 96,
};

typedef struct RallyBall {
    uint32_t id;
    uint8_t serves;
    int hitter;
    bool flying;
    Vec2 centre, direction;
} RallyBall;

typedef struct RallyPaddle {
    double left, width; /* 0 wide in an empty seat */
} RallyPaddle;

typedef struct Rally {
    uint32_t board;
    uint32_t panel;     /* or 0 */
    bool is_kept_alone; /* all of it is the viewer's stretch */
    int viewer;
    double width, radius;
    bool has_ended;                /* a result shows */
    double ball_speed;             /* in a tick, of the fastest */
    double ball_step;              /* more than a ball ever flies in a tick */
    double key_step, pointer_step; /* a paddle's, in a tick */
    double line, floor; /* the heights of a ball's centre between which a paddle can return it */
    RallyPaddle paddles[MAX_SEATS]; /* by player number */
    uint32_t ball_count;
    RallyBall balls[MAX_RALLY_BALLS];
} Rally;

typedef struct RallyMode {
    const World *world;
    void (*read)(const void *state, int me, Rally *rally);
    void (*place_paddle)(void *state, int player, double left);
    /* From a point of a player's picture to the rally's, and from the rally's x to the picture's.
     * A point that is outside the rally has no number as its x. */
    Vec2 (*unroll)(const void *state, int me, Vec2 drawn);
    double (*roll)(const void *state, int me, double x);
    /* About a point of the picture. NULL in a mode whose picture is not measured. */
    bool (*is_in_brick)(const void *state, int me, Vec2 drawn);
} RallyMode;

extern const RallyMode CLASSIC_RALLY, ARCADE_RALLY, RING_RALLY, MURAL_RALLY;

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
Touch rally_touch(const Rally *before, const Rally *after, uint32_t ball_id);
/* The players, who are numbered from 0 with no gaps, each keep an equal stretch of the board. */
int rally_keeper(const Rally *rally, double x);
/* How far a paddle is from touching a ball at `x`; below 0 it does. */
double rally_gap(const Rally *rally, RallyPaddle paddle, double x);
