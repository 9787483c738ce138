/* The list of a module that holds one of Carom's own worlds, whose scene the build names. */
#include "common/scenes.h"

extern const Scene MODULE_SCENE;

const Scene *const SCENES[] = {&MODULE_SCENE, NULL};
