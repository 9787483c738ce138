/* Scenes draw here in world units, and the canvas lists the shapes in pixels. */
#pragma once

#include "common/box.h"
#include "common/draw/shape.h"

typedef struct Canvas {
    ShapeList *list; /* NULL draws nothing */
    double scale;    /* pixels for each world unit */
    Vec2 origin;     /* the pixel at which the world's (0, 0) lies */
} Canvas;

typedef struct TextStyle {
    Colour colour;
    double size;
    double align;     /* 0 left, 0.5 centre, 1 right */
    double max_width; /* 0 for any */
} TextStyle;

/* A canvas that shows `world` as large as it fits, in the middle of `pixels`. */
Canvas canvas_fit(ShapeList *list, Box world, Box pixels);
Vec2 canvas_to_world(const Canvas *canvas, Vec2 pixel);
/* Converts pixels to world units, for things that must stay legible on a small screen. */
double canvas_pixels(const Canvas *canvas, double pixels);

/* Shapes past the list's capacity are dropped. */
void canvas_box(Canvas *canvas, Box box, double corner_radius, Colour colour);
void canvas_box_outline(Canvas *canvas, Box box, double corner_radius, double stroke,
                        Colour colour);
void canvas_disc(Canvas *canvas, Vec2 centre, double radius, Colour colour);
void canvas_ring(Canvas *canvas, Vec2 centre, Vec2 radii, double stroke, Colour colour);
void canvas_ellipse(Canvas *canvas, Vec2 centre, Vec2 radii, Vec2 axis, Colour colour);
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Colour colour);
void canvas_triangle(Canvas *canvas, Vec2 a, Vec2 b, Vec2 c, Colour colour);
/* Clockwise on the screen, from `from` to the greater angle `to`. Angle 0 points right. */
void canvas_arc(Canvas *canvas, Vec2 centre, double radius, double from, double to, double stroke,
                Colour colour);
/* `file` is a PNG in the scene's assets. Until it has loaded, an ellipse of the colour `stand_in`
 * is drawn instead. The picture has that colour's opacity. */
void canvas_picture(Canvas *canvas, const char *file, Vec2 centre, Vec2 size, double angle,
                    Colour stand_in);
void canvas_text(Canvas *canvas, Vec2 at, const char *text, TextStyle style);
