/* The picture of one table in the grid: the game alone, with no trails, sparks or decoration that
 * moves by itself. */
#pragma once

#include "clients/core/overview/raster.h"
#include "common/draw/scene.h"

enum {
    MAX_TILE_PIXELS = 1920 * 1080,
};

/* All zeroes is one that has drawn nothing. */
typedef struct TilePainter {
    Raster raster;
    ShapeList shapes; /* the legible texts and the pictures, which a front end draws over it */
    uint32_t pixels[MAX_TILE_PIXELS];

    /* The tables of a round have the same board, so their grounds begin with the same shapes. */
    ShapeList last_ground;
    Raster shared; /* holds the first `shared_count` of them */
    uint32_t shared_count;
    uint32_t shared_limit; /* so many were common to all the recent tiles */
    uint32_t painted;
    uint32_t shared_pixels[MAX_TILE_PIXELS];
} TilePainter;

/* The painter's pixels at that size, as they are. It is empty for over MAX_TILE_PIXELS. */
Raster tile_raster(TilePainter *painter, Vec2 size);
/* Without a scene, or for a size of over MAX_TILE_PIXELS, the raster is empty. */
void tile_paint(TilePainter *painter, const Scene *scene, View view, Vec2 size);
