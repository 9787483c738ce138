#pragma once

#include "common/draw/scene.h"

extern const Scene MURAL_SCENE;
