/* Paddles, balls, shots and falling bonuses, each showing the effects that it is under. */
#pragma once

#include "common/draw/scene.h"

void arcade_draw_pieces(const View *view, Canvas *canvas);
