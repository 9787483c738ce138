/* A rectangle whose sides lie along the axes. (x, y) is its top left corner. */
#pragma once

#include "common/vec2.h"

typedef struct Box {
    double x, y, width, height;
} Box;

/* The point of the box that is nearest to `point`, which is `point` itself if that is inside. */
static inline Vec2 box_nearest(Box box, Vec2 point)
{
    return vec2(scalar_clamp(point.x, box.x, box.x + box.width),
                scalar_clamp(point.y, box.y, box.y + box.height));
}
