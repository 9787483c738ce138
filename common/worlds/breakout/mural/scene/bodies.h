/* What moves in Mural: the paddles, the ghosts, and the balls in the cells and in the seams. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

/* A ball's Body.look. */
enum {
    MURAL_LOOK_BALL = 1,
    MURAL_LOOK_FIRE = 2,
    MURAL_LOOK_LEAVING = 4, /* it fades into a seam whose other side is not in this state's view */
    MURAL_LOOK_TICKS_SHIFT = 8, /* above this: for how many more ticks a seam holds it */
};

void mural_bodies(const void *state, int me, BodyList *list);

Vec2 mural_shown_paddle(const View *view, const MuralPaddle *paddle);
Vec2 mural_shown_ghost(const View *view, uint32_t cell);
