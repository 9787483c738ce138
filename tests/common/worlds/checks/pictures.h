/* Checks of a world's scene, under seeded play. */
#pragma once

#include "tests/common/worlds/checks/check.h"

/* Ends in one with no name. */
extern const Check PICTURE_CHECKS[];

typedef struct Showing {
    BodyList bodies;
    ShapeList shapes;
    Status status;
    Focus focus;
} Showing;

/* Draws and describes `state`, as a front end would have it done. Each call reuses the result. */
const Showing *pictures_show(const Scene *scene, const void *state, const void *confirmed, int me);
