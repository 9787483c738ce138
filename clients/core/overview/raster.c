/*
 * Each kind of shape is a signed distance to its edge. That gives an edge pixel's coverage, and
 * away from the edge it says how many pixels can be skipped or filled without asking again.
 */
#include "clients/core/overview/raster.h"

#include "common/memory.h"
#include "common/trig.h"
#include "common/vec2.h"

/* Rounding a corner that is this tight would change a pixel too little to be seen. */
static const double SQUARE_CORNER_PIXELS = 1.1;

enum {
    VISIBLE_OPACITY = 8, /* of 255 */
};

typedef struct Figure {
    ShapeKind kind;
    Vec2 centre, axis; /* of the shape's own coordinates */
    Vec2 size;         /* half of it; of an arc, its radius and the cosine of half its angle */
    double corner;     /* a box's radius, or the sine of half an arc's angle */
    double half_stroke;
    Vec2 corners[3], normals[3]; /* of a triangle */
    Vec2 reach;                  /* from `middle` to the edges of a box around the shape */
    Vec2 middle;
    double thickness; /* a shape thinner than a pixel is fainter instead */
} Figure;

static double length_of(double x, double y)
{
    return scalar_sqrt(x * x + y * y);
}

static double box_distance(const Figure *box, double x, double y)
{
    x += box->corner - box->size.x;
    y += box->corner - box->size.y;
    return (x > 0 && y > 0 ? length_of(x, y) : scalar_max(x, y)) - box->corner;
}

/* Far from the edge it errs towards 0, so that nothing is skipped by mistake. */
static double ellipse_distance(const Figure *ellipse, double x, double y)
{
    Vec2 radii = ellipse->size;
    if (radii.x == radii.y)
        return length_of(x, y) - radii.x;
    x /= radii.x;
    y /= radii.y;
    double share = length_of(x, y);
    double least = (share - 1) * scalar_min(radii.x, radii.y);
    if (share == 0 || scalar_abs(least) > ellipse->half_stroke + 1)
        return least;
    return (share - 1) * share / length_of(x / radii.x, y / radii.y);
}

static double arc_distance(const Figure *arc, double x, double y)
{
    double radius = length_of(x, y), cosine = arc->size.y, sine = arc->corner;
    double past_end = y * cosine - x * sine;
    if (x * cosine + y * sine < 0)
        past_end = past_end > 0 ? radius : -radius;
    return scalar_max(scalar_abs(radius - arc->size.x) - arc->half_stroke, past_end);
}

static double triangle_distance(const Figure *triangle, Vec2 point)
{
    double distance = vec2_dot(vec2_sub(point, triangle->corners[0]), triangle->normals[0]);
    for (int i = 1; i < 3; i++)
        distance = scalar_max(
            distance, vec2_dot(vec2_sub(point, triangle->corners[i]), triangle->normals[i]));
    return distance;
}

static double distance_to(const Figure *figure, Vec2 point)
{
    if (figure->kind == SHAPE_TRIANGLE)
        return triangle_distance(figure, point);
    Vec2 offset = vec2_sub(point, figure->centre), axis = figure->axis;
    double x = vec2_dot(offset, axis), y = scalar_abs(offset.y * axis.x - offset.x * axis.y);
    if (figure->kind == SHAPE_ARC)
        return arc_distance(figure, x, y);
    double distance = figure->kind == SHAPE_ELLIPSE ? ellipse_distance(figure, x, y)
                                                    : box_distance(figure, scalar_abs(x), y);
    return figure->half_stroke > 0 ? scalar_abs(distance) - figure->half_stroke : distance;
}

static void figure_box(Figure *figure, const Shape *shape)
{
    figure->size = figure->reach = vec2(shape->u / 2, shape->v / 2);
    figure->centre = figure->middle = vec2_add(figure->centre, figure->size);
    figure->corner = shape->a;
    figure->thickness = scalar_min(shape->u, shape->v);
}

static void figure_ellipse(Figure *figure, const Shape *shape)
{
    figure->size = vec2(shape->u, shape->v);
    figure->axis = vec2(shape->a, shape->b);
    figure->reach = vec2(length_of(shape->u * shape->a, shape->v * shape->b),
                         length_of(shape->u * shape->b, shape->v * shape->a));
    figure->thickness = 2 * scalar_min(shape->u, shape->v);
}

/* A line is a filled box with round ends. */
static void figure_line(Figure *figure, const Shape *shape)
{
    Vec2 half = vec2((shape->u - shape->x) / 2, (shape->v - shape->y) / 2);
    double length = length_of(half.x, half.y), radius = figure->half_stroke;
    figure->centre = figure->middle = vec2_add(figure->centre, half);
    if (length > 0)
        figure->axis = vec2_scale(half, 1 / length);
    figure->size = vec2(length + radius, radius);
    figure->corner = radius;
    figure->half_stroke = 0;
    figure->reach = vec2(scalar_abs(half.x) + radius, scalar_abs(half.y) + radius);
}

static void figure_arc(Figure *figure, const Shape *shape)
{
    Vec2 end = trig_direction((shape->b - shape->a) / 2);
    figure->axis = trig_direction((shape->a + shape->b) / 2);
    figure->size = vec2(shape->u, end.x);
    figure->corner = end.y;
    /* An arc of up to half a turn lies within the circle that has its chord as a diameter. */
    bool is_short = end.x > 0;
    double reach = is_short ? shape->u * end.y : shape->u;
    figure->reach = vec2(reach, reach);
    if (is_short)
        figure->middle = vec2_add(figure->centre, vec2_scale(figure->axis, shape->u * end.x));
}

static void figure_triangle(Figure *figure, const Shape *shape)
{
    Vec2 *corners = figure->corners;
    corners[0] = figure->centre;
    corners[1] = vec2(shape->u, shape->v);
    corners[2] = vec2(shape->a, shape->b);
    Vec2 first = vec2_sub(corners[1], corners[0]), second = vec2_sub(corners[2], corners[0]);
    double area = (first.x * second.y - first.y * second.x) / 2;
    figure->thickness = scalar_abs(area);
    figure->reach = vec2(scalar_max(scalar_abs(first.x), scalar_abs(second.x)),
                         scalar_max(scalar_abs(first.y), scalar_abs(second.y)));
    for (int i = 0; i < 3 && area != 0; i++) {
        Vec2 edge = vec2_sub(corners[(i + 1) % 3], corners[i]);
        figure->normals[i] =
            vec2_scale(vec2(edge.y, -edge.x), (area > 0 ? 1 : -1) / length_of(edge.x, edge.y));
    }
}

/* False if there is nothing to draw. */
static bool figure_of(const Shape *shape, Figure *figure)
{
    figure->kind = (ShapeKind)shape->kind;
    figure->centre = figure->middle = vec2(shape->x, shape->y);
    figure->axis = vec2(1, 0);
    figure->half_stroke = shape->stroke / 2;
    figure->thickness = 0;
    switch (figure->kind) {
    case SHAPE_BOX: figure_box(figure, shape); break;
    case SHAPE_ELLIPSE: figure_ellipse(figure, shape); break;
    case SHAPE_LINE: figure_line(figure, shape); break;
    case SHAPE_ARC: figure_arc(figure, shape); break;
    case SHAPE_TRIANGLE: figure_triangle(figure, shape); break;
    case SHAPE_TEXT:
    case SHAPE_PICTURE: return false;
    }
    if (shape->stroke > 0)
        figure->thickness = shape->stroke;
    return figure->thickness > 0;
}

static uint32_t pixel_of(Colour colour)
{
    return __builtin_bswap32(colour) | 0xff000000U;
}

/* `weight` is 0 to 256. Red and blue are mixed in one multiplication. */
static uint32_t mix(uint32_t under, uint32_t ink, uint32_t weight)
{
    uint32_t outer = (ink & 0xff00ff) * weight + (under & 0xff00ff) * (256 - weight) + 0x800080;
    uint32_t green = (ink & 0xff00) * weight + (under & 0xff00) * (256 - weight) + 0x8000;
    return (outer >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* `opacity` is 0 to 256. */
static inline void blend(uint32_t *pixels, int count, uint32_t ink, uint32_t opacity)
{
    if (opacity == 256) {
        for (int i = 0; i < count; i++)
            pixels[i] = ink;
        return;
    }
    for (uint32_t *pixel = pixels; pixel < pixels + count && opacity > 0; pixel++) {
        if (*pixel >= 0xff000000U) {
            *pixel = 0xff000000U | mix(*pixel, ink, opacity);
            continue;
        }
        uint32_t total = 255 * opacity + (*pixel >> 24) * (256 - opacity);
        *pixel = total >> 8 << 24 | mix(*pixel, ink, 255 * 256 * opacity / total);
    }
}

/* It is 0 for a value that is no number. */
static int whole_within(double value, int most)
{
    return value > 0 ? (value < most ? (int)value : most) : 0;
}

static void fill(Raster raster, const Figure *figure, Colour colour)
{
    Vec2 middle = figure->middle;
    Vec2 reach = vec2_add(figure->reach, vec2(figure->half_stroke, figure->half_stroke));
    int left = whole_within(middle.x - reach.x, raster.width);
    int right = whole_within(middle.x + reach.x + 1, raster.width);
    int bottom = whole_within(middle.y + reach.y + 1, raster.height);
    double most = scalar_min(figure->thickness, 1), opacity = (colour & 0xff) * 256.0 / 255;
    uint32_t ink = pixel_of(colour);
    for (int y = whole_within(middle.y - reach.y, raster.height); y < bottom; y++) {
        uint32_t *row = raster.pixels + (size_t)y * (size_t)raster.width;
        for (int x = left, run; x < right; x += run) {
            double distance = distance_to(figure, vec2(x + 0.5, y + 0.5));
            run = 1 + whole_within(scalar_abs(distance) - 0.5, right - x - 1);
            if (distance < 0.5)
                blend(row + x, run, ink, (uint32_t)(scalar_min(0.5 - distance, most) * opacity));
        }
    }
}

/* How much of the pixel that begins at `at` lies between `from` and `to`, in 256ths. */
static int coverage(int at, int from, int to)
{
    return (to < 256 * at + 256 ? to : 256 * at + 256) - (from > 256 * at ? from : 256 * at);
}

/* The pixels from `from` up to `to` of a row that runs through a box's corners. */
static void fill_corner(uint32_t *row, int from, int to, int y, const Shape *box)
{
    Figure figure;
    figure.centre = vec2(box->x, box->y);
    figure_box(&figure, box);
    double down = scalar_abs(y + 0.5 - figure.centre.y), most = (box->colour & 0xff) * 256.0 / 255;
    for (int x = from; x < to; x++) {
        double distance = box_distance(&figure, scalar_abs(x + 0.5 - figure.centre.x), down);
        blend(row + x, 1, pixel_of(box->colour),
              (uint32_t)(scalar_clamp(0.5 - distance, 0, 1) * most));
    }
}

/* Most shapes are filled boxes, whose pixels need no distances but in the corners. Edges are in
 * 256ths of a pixel. */
static void fill_box(Raster raster, const Shape *box)
{
    int left = whole_within(256 * box->x + 0.5, 256 * raster.width);
    int right = whole_within(256 * (box->x + box->u) + 0.5, 256 * raster.width);
    int top = whole_within(256 * box->y + 0.5, 256 * raster.height);
    int bottom = whole_within(256 * (box->y + box->v) + 0.5, 256 * raster.height);
    if (right <= left || bottom <= top)
        return;
    int first = left / 256, last = (right - 1) / 256;
    uint32_t ink = pixel_of(box->colour), most = ((box->colour & 0xff) * 256 + 127) / 255;
    uint32_t first_share = (uint32_t)coverage(first, left, right);
    uint32_t last_share = last > first ? (uint32_t)coverage(last, left, right) : 0;
    for (int y = top / 256; 256 * y < bottom; y++) {
        uint32_t *row = raster.pixels + (size_t)y * (size_t)raster.width;
        uint32_t opacity = most * (uint32_t)coverage(y, top, bottom) / 256;
        if (box->a > SQUARE_CORNER_PIXELS &&
            (y + 0.5 < box->y + box->a || y + 0.5 > box->y + box->v - box->a)) {
            int from = first + whole_within(box->x + box->a + 1 - first, last + 1 - first);
            int to = from + whole_within(box->x + box->u - box->a - from, last + 1 - from);
            fill_corner(row, first, from, y, box);
            blend(row + from, to - from, ink, opacity);
            fill_corner(row, to, last + 1, y, box);
            continue;
        }
        blend(row + first, 1, ink, opacity * first_share / 256);
        blend(row + first + 1, last - first - 1, ink, opacity);
        blend(row + last, 1, ink, opacity * last_share / 256);
    }
}

void raster_clear(Raster raster, Colour colour)
{
    uint32_t ink = pixel_of(colour);
    for (int i = 0; i < raster.width * raster.height; i++)
        raster.pixels[i] = ink;
}

void raster_draw(Raster raster, const Shape *shapes, uint32_t count)
{
    Figure figure;
    for (const Shape *shape = shapes; shape < shapes + count; shape++) {
        if ((shape->colour & 0xff) < VISIBLE_OPACITY)
            continue;
        if (shape->kind == SHAPE_BOX && shape->stroke == 0)
            fill_box(raster, shape);
        else if (figure_of(shape, &figure))
            fill(raster, &figure, shape->colour);
    }
}
