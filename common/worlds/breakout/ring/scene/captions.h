/* The words on the board: names outside the rim, and scores and news inside it. */
#pragma once

#include "common/draw/scene.h"

/* The board and the names around it. */
Box ring_bounds(const void *state);

/* Scores lie on the floor, under the balls. */
void ring_draw_scores(const View *view, Canvas *canvas);
void ring_draw_captions(const View *view, Canvas *canvas);
