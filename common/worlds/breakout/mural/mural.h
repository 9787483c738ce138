/* Breakout's mural mode: a whole crowd breaks one wall. docs/mural.md has the rules. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

extern const World MURAL_WORLD;
