/*
 * A legend names the things of a game. The scene draws each one, and the rows are laid out here:
 *
 *     Canvas icon = legend_add(legend, N_("Star"), N_("Reach it first, for a point"));
 *     canvas_disc(&icon, vec2(0, 0), 0.6, GOLD);
 */
#pragma once

#include "common/draw/canvas.h"

enum {
    MAX_LEGEND_ROWS = 48,
};

typedef struct Legend Legend;

/* Adds a row. `meaning` is one line, which reads best under 40 characters. The canvas is for the
 * row's picture, from (-1, -1) to (1, 1), on the scene's background. It translates both texts. */
Canvas legend_add(Legend *legend, const char *name, const char *meaning);

typedef struct LegendDef {
    void (*rows)(const void *state, Legend *legend); /* a scene's `legend`; may be NULL */
    const void *state;
    Colour ground; /* the scene's background */
    Box area;      /* in pixels */
    double max_row_height;
} LegendDef;

/* For front ends. Adds the legend's shapes, with light text, in the number of columns that makes
 * the rows largest. Returns the part of the area that they cover, which is centred at its top. */
Box legend_draw(const LegendDef *def, ShapeList *list);
