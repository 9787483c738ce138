/* The ground of a big screen, where the picture lies behind the wall. There may be a thousand cells
 * in view, so these draw a run of bricks as one shape. `team` is the cell's, or NO_TEAM. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

/* Hides the tiles of the picture whose bricks stand. */
void mural_draw_cover(const Mural *game, Canvas *canvas, uint32_t cell, int team);
void mural_draw_far_bricks(const Mural *game, Canvas *canvas, uint32_t cell, int team);
