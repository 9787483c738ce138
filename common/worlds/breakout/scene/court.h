/* The court, paddles and balls, as both modes of Breakout draw them. It reads no game state. */
#pragma once

#include "common/draw/scene.h"

#define COURT_BACKGROUND 0x0b1020ffU

/* The board reaches from (0, 0) to (width, height), and is open at the bottom. */
typedef struct Court {
    double width, height;
    uint32_t players; /* more of them need more room for their names */
} Court;

typedef struct CourtPaddle {
    int player;
    Box box;
    bool away;
} CourtPaddle;

/* The board, its walls, and the strip of names under it. */
Box court_bounds(Court court);
void court_draw_ground(Canvas *canvas, Court court);

/* At most MAX_PLAYERS paddles, with their names. The viewer's own is marked, and lies on top. */
void court_draw_paddles(const View *view, Canvas *canvas, Court court, const CourtPaddle *paddles,
                        uint32_t count);
void court_draw_ball(Canvas *canvas, Vec2 centre, double radius, Colour colour);
/* The dots that show which way a held ball will leave. */
void court_draw_aim(Canvas *canvas, Vec2 centre, Vec2 direction, double radius, Colour colour);

/* A ball's Body.exactness: 1 at the viewer's paddle, where a hit must look like a hit. */
double court_exactness(Court court, Vec2 ball, Box own_paddle);

/* A ball's Body.alert: it falls, and the viewer might reach it. */
bool court_is_coming(Vec2 ball, Vec2 direction, Box own_paddle);
/* The whole height of `bounds`, around the viewer's paddle. */
Focus court_focus(Box bounds, Box own_paddle, double ball_radius);

/* Rows for the paddle and the ball. */
void court_add_to_legend(Legend *legend);

/* A pointer sets the target and keys move; pressing launches. */
Input court_steer(Court court, Controls controls);
