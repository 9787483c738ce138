/* The things of Catch, as the game and its legend both draw them. */
#pragma once

#include <stdbool.h>

#include "common/collide.h"
#include "common/draw/canvas.h"

#define CATCH_PAPER 0xfbf6eaffU
#define CATCH_INK 0x23262fffU
#define CATCH_GOLD 0xf5a800ffU
#define CATCH_WICKER 0xa8622bffU

typedef struct CircleFigure {
    Vec2 centre;
    double radius;
    Colour colour;
    bool gold; /* it has rays, which are turned by `spin` */
    double spin;
    bool mine; /* it has a dot */
} CircleFigure;

void catch_draw_circle(Canvas *canvas, const CircleFigure *circle);

/* The viewer's own has an outline. */
void catch_draw_line(Canvas *canvas, Segment line, Colour colour, bool mine);

/* The ring around a basket in which no circle can be hit. */
void catch_draw_crease(Canvas *canvas, Vec2 centre);

/* `glow`, from 0 to 1, swells it and fills it with `colour`. */
void catch_draw_basket(Canvas *canvas, Vec2 centre, double glow, Colour colour);
