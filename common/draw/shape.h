/* What a front end draws: a list of shapes in pixels, back to front. It is the same for all
 * worlds. */
#pragma once

#include "common/draw/colour.h"

typedef enum ShapeKind {
    SHAPE_BOX,      /* top left (x, y), size (u, v), corner radius `a` */
    SHAPE_ELLIPSE,  /* centre (x, y), radii (u, v), its u axis along the unit vector (a, b) */
    SHAPE_LINE,     /* from (x, y) to (u, v), `stroke` wide, with round ends */
    SHAPE_TRIANGLE, /* corners (x, y), (u, v), (a, b) */
    SHAPE_TEXT,     /* middle of its height at y; font size `u`; shrunk to be at most `v` wide if
                       that is not 0; x lies at the share `a` of its width (0 left, 0.5 centre) */
    SHAPE_ARC,      /* centre (x, y), radius `u`, clockwise from the angle `a` to `b`, which is at
                       most a turn more; `stroke` wide, with flat ends */
    SHAPE_PICTURE,  /* the PNG that `text` names: centre (x, y), size (u, v), its u axis along the
                       unit vector (a, b), as opaque as `colour`. Until it has loaded, an ellipse of
                       that colour stands in */
} ShapeKind;

typedef struct Shape {
    uint32_t kind; /* a ShapeKind */
    Colour colour;
    float x, y, u, v, a, b;
    float stroke;  /* 0 fills a box or an ellipse; any other value is the width of its outline */
    uint32_t text; /* where a text's UTF-8 begins in ShapeList.texts; it ends in NUL */
} Shape;

enum {
    MAX_SHAPES = 8192,
    MAX_SHAPE_TEXT = 16384,
};

typedef struct ShapeList {
    Colour background;
    uint32_t count;
    uint32_t text_size;
    Shape shapes[MAX_SHAPES];
    char texts[MAX_SHAPE_TEXT];
} ShapeList;
