/* What a ball would meet at its next position: the seven cases of the rules, in their order. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

typedef struct BreakoutContact {
    BreakoutSurface surface;
    uint32_t index; /* of the paddle or the brick */
    Vec2 normal;
} BreakoutContact;

BreakoutContact breakout_first_contact(const Breakout *game, Vec2 trial, Vec2 direction);
