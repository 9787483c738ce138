/* Circles that fall and bounce off spinning lines. docs/worlds.md has the rules. */
#pragma once

#include "common/worlds/circles/state.h"

extern const World CIRCLES_WORLD;
