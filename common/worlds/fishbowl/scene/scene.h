/* How the fishbowl world looks, sounds and is steered. */
#pragma once

#include "common/draw/scene.h"

extern const Scene FISHBOWL_SCENE;
