/* How Catch looks, sounds and is steered. */
#pragma once

#include "common/draw/scene.h"

extern const Scene CATCH_SCENE;
