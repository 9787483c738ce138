#include "common/draw/canvas.h"

#include "common/memory.h"
#include "common/trig.h"

/* Far outside any screen, but small enough for a front end to round to an int. */
#define PIXEL_LIMIT 1e6

Canvas canvas_fit(ShapeList *list, Box world, Box pixels)
{
    double scale = scalar_min(pixels.width / world.width, pixels.height / world.height);
    /* A view of no size must still map pixels back to finite points. */
    scale = scalar_clamp(scale, 1 / PIXEL_LIMIT, PIXEL_LIMIT);
    Vec2 world_middle = vec2(world.x + world.width / 2, world.y + world.height / 2);
    Vec2 pixel_middle = vec2(pixels.x + pixels.width / 2, pixels.y + pixels.height / 2);
    return (Canvas){list, scale, vec2_sub(pixel_middle, vec2_scale(world_middle, scale))};
}

Vec2 canvas_to_world(const Canvas *canvas, Vec2 pixel)
{
    return vec2_scale(vec2_sub(pixel, canvas->origin), 1 / canvas->scale);
}

double canvas_pixels(const Canvas *canvas, double pixels)
{
    return pixels / canvas->scale;
}

static float pixel_length(const Canvas *canvas, double length)
{
    return (float)scalar_clamp(length * canvas->scale, 0, PIXEL_LIMIT);
}

static void place(const Canvas *canvas, Vec2 point, float *x, float *y)
{
    Vec2 pixel = vec2_add(canvas->origin, vec2_scale(point, canvas->scale));
    *x = (float)scalar_clamp(pixel.x, -PIXEL_LIMIT, PIXEL_LIMIT);
    *y = (float)scalar_clamp(pixel.y, -PIXEL_LIMIT, PIXEL_LIMIT);
}

/* Adds a shape with its (x, y) at `at`, unless it would be invisible or the list is full. */
static bool add(Canvas *canvas, Vec2 at, Shape shape)
{
    ShapeList *list = canvas->list;
    if (list == NULL || list->count == MAX_SHAPES || (shape.colour & 0xff) == 0)
        return false;
    place(canvas, at, &shape.x, &shape.y);
    list->shapes[list->count++] = shape;
    return true;
}

void canvas_box_outline(Canvas *canvas, Box box, double corner_radius, double stroke, Colour colour)
{
    corner_radius = scalar_min(corner_radius, scalar_min(box.width, box.height) / 2);
    add(canvas, vec2(box.x, box.y),
        (Shape){.kind = SHAPE_BOX,
                .colour = colour,
                .u = pixel_length(canvas, box.width),
                .v = pixel_length(canvas, box.height),
                .a = pixel_length(canvas, corner_radius),
                .stroke = pixel_length(canvas, stroke)});
}

void canvas_box(Canvas *canvas, Box box, double corner_radius, Colour colour)
{
    canvas_box_outline(canvas, box, corner_radius, 0, colour);
}

static Shape ellipse_shape(const Canvas *canvas, Vec2 radii, Vec2 axis, Colour colour)
{
    return (Shape){.kind = SHAPE_ELLIPSE,
                   .colour = colour,
                   .u = pixel_length(canvas, radii.x),
                   .v = pixel_length(canvas, radii.y),
                   .a = (float)axis.x,
                   .b = (float)axis.y};
}

void canvas_ellipse(Canvas *canvas, Vec2 centre, Vec2 radii, Vec2 axis, Colour colour)
{
    add(canvas, centre, ellipse_shape(canvas, radii, axis, colour));
}

void canvas_disc(Canvas *canvas, Vec2 centre, double radius, Colour colour)
{
    canvas_ellipse(canvas, centre, vec2(radius, radius), vec2(1, 0), colour);
}

void canvas_ring(Canvas *canvas, Vec2 centre, Vec2 radii, double stroke, Colour colour)
{
    Shape shape = ellipse_shape(canvas, radii, vec2(1, 0), colour);
    shape.stroke = pixel_length(canvas, stroke);
    add(canvas, centre, shape);
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Colour colour)
{
    Shape shape = {.kind = SHAPE_LINE, .colour = colour, .stroke = pixel_length(canvas, width)};
    place(canvas, to, &shape.u, &shape.v);
    add(canvas, from, shape);
}

void canvas_triangle(Canvas *canvas, Vec2 a, Vec2 b, Vec2 c, Colour colour)
{
    Shape shape = {.kind = SHAPE_TRIANGLE, .colour = colour};
    place(canvas, b, &shape.u, &shape.v);
    place(canvas, c, &shape.a, &shape.b);
    add(canvas, a, shape);
}

void canvas_arc(Canvas *canvas, Vec2 centre, double radius, double from, double to, double stroke,
                Colour colour)
{
    if (!(to > from && scalar_abs(from) < PIXEL_LIMIT))
        return;
    add(canvas, centre,
        (Shape){.kind = SHAPE_ARC,
                .colour = colour,
                .u = pixel_length(canvas, radius),
                .a = (float)from,
                .b = (float)scalar_min(to, from + TRIG_TURN),
                .stroke = pixel_length(canvas, stroke)});
}

static void add_with_text(Canvas *canvas, Vec2 at, Shape shape, const char *text)
{
    ShapeList *list = canvas->list;
    size_t size = string_length(text) + 1;
    if (list == NULL || size == 1 || size > MAX_SHAPE_TEXT - list->text_size)
        return;
    shape.text = list->text_size;
    if (add(canvas, at, shape)) {
        memory_copy(list->texts + list->text_size, text, size);
        list->text_size += (uint32_t)size;
    }
}

void canvas_picture(Canvas *canvas, const char *file, Vec2 centre, Vec2 size, double angle,
                    Colour stand_in)
{
    Shape shape = ellipse_shape(canvas, size, trig_direction(angle), stand_in);
    shape.kind = SHAPE_PICTURE;
    add_with_text(canvas, centre, shape, file);
}

void canvas_text(Canvas *canvas, Vec2 at, const char *text, TextStyle style)
{
    Shape shape = {.kind = SHAPE_TEXT,
                   .colour = style.colour,
                   .u = pixel_length(canvas, style.size),
                   .v = pixel_length(canvas, style.max_width),
                   .a = (float)style.align};
    add_with_text(canvas, at, shape, text);
}
