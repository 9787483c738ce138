#include "common/worlds.h"

#include "common/arcade/arcade.h"
#include "common/breakout/breakout.h"
#include "common/circles/circles.h"
#include "common/fishbowl/fishbowl.h"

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
