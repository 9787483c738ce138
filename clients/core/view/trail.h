/* The streak behind a moving body. It has the same length at any frame rate. */
#pragma once

#include "common/draw/scene.h"

enum {
    TRAIL_POINTS = 8,
};

typedef struct TrailPoint {
    float x, y, age_ms;
} TrailPoint;

typedef struct Trail {
    uint32_t count;
    TrailPoint points[TRAIL_POINTS]; /* newest first */
} Trail;

void trail_advance(Trail *trail, Vec2 position, double elapsed_ms);
void trail_draw(const Trail *trail, const Body *body, Canvas *canvas);
