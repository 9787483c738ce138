/*
 * Draws shapes into pixels, with smooth edges. A browser's canvas takes microseconds for each shape
 * however small it is, and a wall of tables has tens of thousands that cover a few pixels each.
 */
#pragma once

#include "common/draw/shape.h"

/* A pixel's bytes are red, green, blue and opacity, from the lowest. Zeroes are clear. */
typedef struct Raster {
    int width, height;
    uint32_t *pixels;
} Raster;

void raster_clear(Raster raster, Colour colour);
/* Texts, pictures and shapes that are all but transparent are left out. */
void raster_draw(Raster raster, const Shape *shapes, uint32_t count);
