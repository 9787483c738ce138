/*
 * How a ball moves among bricks and walls. It changes no state, so bots and scenes look ahead with
 * the very code that the rules run.
 *
 * To bricks a ball is a square, and it moves along one axis at a time. So it can only ever meet a
 * flat face: there is no corner to misjudge and no seam between two bricks to dig into.
 */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

/* The longest move, which is too short to cross a row of bricks. A fast ball makes several. */
#define ARCADE_MAX_MOVE 0.25

/* What stopped a ball, if it was not a brick. */
enum {
    ARCADE_MET_NOTHING = -1,
    ARCADE_MET_WALL = -2,
};

typedef enum Axis {
    AXIS_X,
    AXIS_Y,
} Axis;

/* The cells that a ball overlaps. They may lie outside the grid. */
typedef struct CellSpan {
    int left, right, top, bottom;
} CellSpan;

CellSpan arcade_cells_under(Vec2 centre);

/* How far a ball that `hitter` hit last travels in a tick. */
double arcade_tick_distance(const Arcade *game, const ArcadePaddle *hitter);

/* A move of about that length. It is rounded, so that steady flight is exact in binary and the
 * stream's guess is right. */
Vec2 arcade_move_along(Vec2 direction, double distance);

/* Moves `centre` along one axis of `move`, stopping at anything in the way. Returns what stopped
 * it. */
int arcade_slide(const Arcade *game, Vec2 *centre, Vec2 move, Axis axis, bool has_energy);
/* How far the ball can move along that axis before it might hit anything. */
double arcade_free_way(const Arcade *game, Vec2 centre, Vec2 move, Axis axis);

/* Where a paddle sends a ball that meets it `offset` to the right of its centre. */
Vec2 arcade_aim(const ArcadePaddle *paddle, double offset);
