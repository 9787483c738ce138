/* How the circles world looks, sounds and is steered. */
#pragma once

#include "clients/core/scene.h"

extern const Scene CIRCLES_SCENE;
