/* The scene of every world that this build can draw. */
#pragma once

#include "common/draw/scene.h"

/* In the lobby's order; ends in NULL. */
extern const Scene *const SCENES[];

/* The native client's title. */
extern const char GAME_TITLE[];

/* NULL for a world that has none. */
static inline const Scene *scenes_find(const World *world)
{
    const Scene *const *scene = SCENES;
    while (*scene != NULL && (*scene)->world != world)
        scene++;
    return *scene;
}
