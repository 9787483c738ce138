#include "clients/core/scenes.h"

const Scene *const SCENES[] = {
    NULL,
};

const Scene *scenes_find(const World *world)
{
    const Scene *const *scene = SCENES;
    while (*scene != NULL && (*scene)->world != world)
        scene++;
    return *scene;
}
