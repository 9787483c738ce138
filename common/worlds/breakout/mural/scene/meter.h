/* The strip above the wall, or above a player's cell: how near the crowd is to its goal, and where
 * on the wall the player is. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

/* Above that player's cell, or with NULL above all of the state's. */
Box mural_meter_box(const Mural *game, const MuralPaddle *own);
void mural_draw_meter(const View *view, Canvas *canvas);
