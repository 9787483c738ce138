#include "common/scenes.h"

#include "common/worlds/breakout/arcade/scene/scene.h"
#include "common/worlds/breakout/classic/scene/scene.h"
#include "common/worlds/circles/scene/scene.h"
#include "common/worlds/fishbowl/scene/scene.h"

const Scene *const SCENES[] = {
    &BREAKOUT_SCENE, &ARCADE_SCENE, &CIRCLES_SCENE, &FISHBOWL_SCENE, NULL,
};
