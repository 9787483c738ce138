#include "common/scenes.h"

#include "common/worlds/breakout/arcade/scene/scene.h"
#include "common/worlds/breakout/classic/scene/scene.h"
#include "common/worlds/breakout/mural/scene/scene.h"
#include "common/worlds/breakout/ring/scene/scene.h"
#include "common/worlds/circles/catch/scene/scene.h"
#include "common/worlds/circles/scene/scene.h"
#include "common/worlds/fishbowl/feast/scene/scene.h"
#include "common/worlds/fishbowl/scene/scene.h"

const char GAME_TITLE[] = "Carom";

const Scene *const SCENES[] = {
    &BREAKOUT_SCENE, &ARCADE_SCENE, &CIRCLES_SCENE, &FISHBOWL_SCENE, &RING_SCENE, &CATCH_SCENE,
    &FEAST_SCENE,    &MURAL_SCENE,  NULL,
};
