/* Ring's colours and small pictures, which the board and the legend share. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/ring/state.h"

#define RING_BACKGROUND 0x0b1020ffU
#define RING_FLOOR 0x131b36ffU
#define RING_WALL 0x3a4a80ffU
#define RING_NEUTRAL 0xc3cad9ffU
#define RING_FIRE 0xffa133ffU
#define RING_GOLD 0xffd54affU
#define RING_LOSS 0xff6474ffU

typedef struct RingBrickLook {
    const char *name;
    const char *meaning;
    const char *caption; /* for whoever has just broken it */
    Colour colour;
} RingBrickLook;

/* By RingBrick. */
extern const RingBrickLook RING_BRICK_LOOKS[RING_BRICK_KINDS];

/* Plain bricks change their colour from row to row, and from wave to wave. */
Colour ring_brick_colour(const Ring *game, RingBrick kind, uint32_t row);

/* An arc around the board's middle, `reach` to each side of a bearing in the picture. */
void ring_draw_arc(Canvas *canvas, double radius, double bearing, double reach, double stroke,
                   Colour colour);

/* `size` is half of the picture's height. */
void ring_draw_brick_sign(Canvas *canvas, RingBrick kind, Vec2 centre, double size);
void ring_draw_ball(Canvas *canvas, Vec2 centre, double size, Colour colour, bool fire);

void ring_legend(const void *state, Legend *legend);
