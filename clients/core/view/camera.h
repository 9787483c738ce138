/*
 * Chooses the part of the world to show. That is all of it, unless its details would be too small
 * to see or an upright phone would be left half empty. Then the camera comes as near as it must,
 * and follows the scene's focus.
 */
#pragma once

#include "common/draw/scene.h"

/* Initialise it to all zeroes. It then jumps straight to its first position. */
typedef struct Camera {
    bool following;
    bool is_fitted; /* by camera_fit */
    double zoom;    /* 1 shows the whole world */
    Vec2 centre;    /* in world units */
} Camera;

typedef struct Framing {
    Box bounds; /* the world's */
    Box area;   /* in pixels */
} Framing;

void camera_follow(Camera *camera, Framing framing, Focus focus, double elapsed_ms);
/* Shows that box as large as it fits, and whatever else there is room for. A large screen shows the
 * whole world. */
void camera_fit(Camera *camera, Framing framing, Box box);
Canvas camera_canvas(const Camera *camera, Framing framing);
/* The pixels of the area that the world covers. */
Box camera_picture(const Camera *camera, Framing framing);
/* Draws a marker at the edge of `picture` for each `alert` body that lies outside it. */
void camera_draw_markers(const Canvas *canvas, Box picture, const BodyList *bodies);
