/* How the fishbowl world looks, sounds and is steered. */
#pragma once

#include "clients/core/scene.h"

extern const Scene FISHBOWL_SCENE;
