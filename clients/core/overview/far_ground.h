/*
 * The ground of a whole large board, as it is seen from afar. There it has tens of thousands of
 * shapes, of which few change in a frame. So its picture is kept, and the parts take turns to be
 * drawn anew.
 */
#pragma once

#include "clients/core/overview/tile.h"

/* All zeroes has no picture. */
typedef struct FarGround {
    Raster raster;
    Canvas canvas; /* from the board to the raster */
    uint32_t pixels[MAX_TILE_PIXELS];
} FarGround;

/* True if that has emptied it, as it was of another size or board. `canvas` shows the whole. */
bool far_ground_fit(FarGround *ground, Canvas canvas, Raster screen);
/* `view` is of the state that lies at `part` on the board. */
void far_ground_draw_part(FarGround *ground, const Scene *scene, View view, Box part);
/* Fills the screen, which is of the ground's size. `canvas` may show the board larger. */
void far_ground_show(const FarGround *ground, Canvas canvas, Raster screen);
