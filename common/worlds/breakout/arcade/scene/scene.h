/* How Breakout's arcade mode looks, sounds and is steered. Its parts are in arcade/. */
#pragma once

#include "common/draw/scene.h"

extern const Scene ARCADE_SCENE;
