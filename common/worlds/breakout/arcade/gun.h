/* A paddle's gun. It fires automatically, because a touch player has no spare button. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

void arcade_step_guns(Arcade *game);
