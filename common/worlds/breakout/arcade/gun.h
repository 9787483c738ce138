/* A paddle's gun. It fires by itself, since a finger that steers has no trigger. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

void arcade_step_guns(Arcade *game);
