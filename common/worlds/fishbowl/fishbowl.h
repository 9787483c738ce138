/* Fish that follow their players' touches round a bowl. docs/worlds.md has the rules. */
#pragma once

#include "common/worlds/fishbowl/state.h"

extern const World FISHBOWL_WORLD;
