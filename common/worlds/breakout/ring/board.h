/* The board's sizes, and the positions of its bricks. It holds no rules. */
#pragma once

#include "common/worlds/breakout/ring/state.h"

#define RING_ROW_DEPTH 3.5

enum {
    RING_SIZES = 6,
    RING_MAX_ROWS = 10,
};

typedef struct RingBoard {
    uint8_t players; /* the most that it is used for */
    uint8_t radius;  /* of the rim, where the paddles' faces are */
    uint8_t hole;    /* the radius inside the first row of bricks */
    uint8_t rows;
    uint16_t starts[RING_MAX_ROWS + 1]; /* each row's first brick, and then the total number */
} RingBoard;

extern const RingBoard RING_BOARDS[RING_SIZES];

static inline const RingBoard *ring_board(const Ring *game)
{
    return &RING_BOARDS[game->size];
}

static inline uint32_t ring_row_length(const RingBoard *board, uint32_t row)
{
    return (uint32_t)(board->starts[row + 1] - board->starts[row]);
}

/* The radius of a row's inner edge. `board->rows` gives the outer edge of them all. */
static inline double ring_row_radius(const RingBoard *board, double row)
{
    return board->hole + row * RING_ROW_DEPTH;
}

/* The bricks rotate together. This is the bearing at which each row's first brick begins. */
double ring_spin(const Ring *game);
uint32_t ring_row_of(const RingBoard *board, uint32_t brick);
double ring_brick_bearing(const Ring *game, uint32_t brick);
Vec2 ring_brick_centre(const Ring *game, uint32_t brick);

/* The ticks until a ball reaches the rim, if nothing deflects it. 0 if it touches the rim now. */
double ring_ticks_to_rim(const Ring *game, const RingBall *ball);
