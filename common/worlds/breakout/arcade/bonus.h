/* Bonuses: how they fall, who catches them, what they do and when that ends. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

#define ARCADE_DROP_HALF_SIZE vec2(0.4375, 0.28125)

enum {
    ARCADE_DROP_FALL = FIXED_ONE / 16, /* in a tick */
};

void arcade_step_drops(Arcade *game);

/* Ends the effects whose time is up. */
void arcade_end_effects(Arcade *game);
/* Ends all of a paddle's effects, and restores its width. */
void arcade_reset_effects(const Arcade *game, ArcadePaddle *paddle);
