#include "common/worlds.h"

#include "common/worlds/breakout/arcade/arcade.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/mural/mural.h"
#include "common/worlds/breakout/ring/ring.h"
#include "common/worlds/circles/catch/catch.h"
#include "common/worlds/circles/circles.h"
#include "common/worlds/fishbowl/feast/feast.h"
#include "common/worlds/fishbowl/fishbowl.h"

const World *const WORLDS[] = {
    &BREAKOUT_WORLD, &ARCADE_WORLD, &CIRCLES_WORLD, &FISHBOWL_WORLD, &RING_WORLD, &CATCH_WORLD,
    &FEAST_WORLD,    &MURAL_WORLD,  NULL,
};
