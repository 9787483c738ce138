/* How classic Breakout looks, sounds and is steered. */
#pragma once

#include "common/draw/scene.h"

extern const Scene BREAKOUT_SCENE;
