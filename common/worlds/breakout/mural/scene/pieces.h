/* What is drawn over the wall: paddles, names, balls, and the flashes by which players find
 * themselves. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

void mural_draw_pieces(const View *view, Canvas *canvas);
void mural_legend(const void *state, Legend *legend);
