/* Breakout's arcade mode: aiming, bonuses and level sets. docs/arcade.md has the rules. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

extern const World ARCADE_WORLD;
