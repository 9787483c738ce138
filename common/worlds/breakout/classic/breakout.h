/* Classic Breakout for 1 to 16 players on one board. docs/worlds.md has the rules. */
#pragma once

#include "common/worlds/breakout/classic/state.h"

extern const World BREAKOUT_WORLD;
