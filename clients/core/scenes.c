#include "clients/core/scenes.h"

#include "clients/core/scenes/arcade_scene.h"
#include "clients/core/scenes/breakout_scene.h"
#include "clients/core/scenes/circles_scene.h"
#include "clients/core/scenes/fishbowl_scene.h"

const Scene *const SCENES[] = {
    &BREAKOUT_SCENE, &ARCADE_SCENE, &CIRCLES_SCENE, &FISHBOWL_SCENE, NULL,
};

const Scene *scenes_find(const World *world)
{
    const Scene *const *scene = SCENES;
    while (*scene != NULL && (*scene)->world != world)
        scene++;
    return *scene;
}
