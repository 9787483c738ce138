/* Breakout's ring mode: a contest on one round board. docs/party-games.md has the rules. */
#pragma once

#include "common/worlds/breakout/ring/state.h"

extern const World RING_WORLD;
