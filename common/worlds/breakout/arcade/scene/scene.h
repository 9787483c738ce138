/* How Breakout's arcade mode looks, sounds and is steered. */
#pragma once

#include "common/draw/scene.h"

extern const Scene ARCADE_SCENE;
