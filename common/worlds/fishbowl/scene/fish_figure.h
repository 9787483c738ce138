/* A fish seen from the side, 30 long, made of ellipses and triangles. */
#pragma once

#include "common/draw/canvas.h"

typedef struct FishFigure {
    Vec2 centre;
    double angle;  /* where it faces */
    double wag;    /* of its tail, from -1 to 1 */
    double flinch; /* from 0 to 1: it squashes, pales and stares */
    Colour colour;
    Colour outline;
    double outline_width;
} FishFigure;

void fish_figure_draw(const FishFigure *fish, Canvas *canvas);
