/* Draws shapes and text, in logical pixels, as sharply as the device can show them. */
#pragma once

#include "clients/sdl/fonts.h"
#include "common/draw/canvas.h"

typedef struct Painter Painter;

Painter *painter_create(SDL_Renderer *renderer, Fonts *fonts);
void painter_destroy(Painter *painter);
void painter_forget_textures(Painter *painter);

/* `scale` is the device's pixels for each logical one. */
void painter_begin(Painter *painter, double scale, Colour background);
void painter_present(Painter *painter);

/* Keeps what follows within `box`; NULL ends that. */
void painter_clip(Painter *painter, const Box *box);

void paint_shapes(Painter *painter, const ShapeList *list);
void paint_shape(Painter *painter, Shape shape);
void paint_box(Painter *painter, Box box, double corner_radius, Colour colour);
void paint_outline(Painter *painter, Box box, double corner_radius, double stroke, Colour colour);
void paint_disc(Painter *painter, Vec2 centre, double radius, Colour colour);
void paint_line(Painter *painter, Vec2 from, Vec2 to, double width, Colour colour);
void paint_triangle(Painter *painter, Vec2 a, Vec2 b, Vec2 c, Colour colour);

typedef struct Pen {
    double size;
    Colour colour;
    bool bold;
    double align;     /* 0 left, 0.5 centre, 1 right */
    double max_width; /* 0 for any. Wider text is cut, and ends in an ellipsis */
} Pen;

/* `at` is half way up the text. Returns its width. */
double paint_text(Painter *painter, Vec2 at, const char *text, Pen pen);
double painter_measure(Painter *painter, const char *text, Pen pen);

/* Breaks text into lines of `pen.max_width`, from the top at `at`. Both return the height. */
double paint_paragraph(Painter *painter, Vec2 at, const char *text, Pen pen);
double painter_measure_paragraph(Painter *painter, const char *text, Pen pen);
