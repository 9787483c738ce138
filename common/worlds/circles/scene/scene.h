/* How the circles world looks, sounds and is steered. */
#pragma once

#include "common/draw/scene.h"

extern const Scene CIRCLES_SCENE;
