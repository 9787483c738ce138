#pragma once

#include "common/draw/scene.h"

/* The paddles and the balls. */
void ring_draw_pieces(const View *view, Canvas *canvas);
