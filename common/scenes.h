/* The scene of every world that this build can draw. */
#pragma once

#include "common/draw/scene.h"

/* In the lobby's order; ends in NULL. */
extern const Scene *const SCENES[];

/* NULL for a world that has none. */
const Scene *scenes_find(const World *world);
