#include "common/worlds.h"

#include "common/worlds/breakout/arcade/arcade.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/circles/circles.h"
#include "common/worlds/fishbowl/fishbowl.h"

const World *const WORLDS[] = {
    &BREAKOUT_WORLD, &ARCADE_WORLD, &CIRCLES_WORLD, &FISHBOWL_WORLD, NULL,
};

const World *worlds_find(const char *name, const char *mode)
{
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        if (string_equal((*world)->name, name) &&
            (mode[0] == '\0' || string_equal((*world)->mode, mode)))
            return *world;
    }
    return NULL;
}
