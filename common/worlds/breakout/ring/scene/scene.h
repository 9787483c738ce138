#pragma once

#include "common/draw/scene.h"

extern const Scene RING_SCENE;
