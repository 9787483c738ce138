/* How classic Breakout looks, sounds and is steered. */
#pragma once

#include "clients/core/scene.h"

extern const Scene BREAKOUT_SCENE;
