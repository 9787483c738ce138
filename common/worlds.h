/* Every world that this build knows. */
#pragma once

#include "common/world.h"

/* Ends in NULL. A world's first entry is its default mode. */
extern const World *const WORLDS[];

/* An empty `mode` finds the default. NULL if there is no such world or mode. */
static inline const World *worlds_find(const char *name, const char *mode)
{
    return world_find(WORLDS, name, mode);
}
