/* The base rules of the fishbowl: how one fish swims, and what it does at the glass. */
#pragma once

#include "common/worlds/fishbowl/state.h"

void fish_swim(Fish *fish, Input input, uint32_t tick);
