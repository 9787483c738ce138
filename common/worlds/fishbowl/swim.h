/* The base rules of the fishbowl: how one fish swims, and what it does at the glass. */
#pragma once

#include "common/worlds/fishbowl/state.h"

/* The way that its player leads a fish: a unit vector, or zero. */
Vec2 fish_wish(const Fish *fish, Input input);

/* `bowl` is half the width and half the height of the ellipse that holds the fish's centre. */
void fish_swim(Fish *fish, Input input, Vec2 bowl, uint32_t tick);
