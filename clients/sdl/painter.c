#include "clients/sdl/painter.h"

#include <math.h>
#include <stdlib.h>

#include "clients/native/program.h"
#include "clients/sdl/mesh.h"
#include "clients/sdl/pictures.h"
#include "clients/sdl/text_cache.h"

#define ELLIPSIS "…"
#define MIDDLE_TO_BASELINE 0.35 /* in font sizes */
#define LINE_SPACING 1.4
#define FARTHEST 1e5 /* pixels */

enum {
    SMALLEST_TEXT = 4,
    LARGEST_TEXT = 400, /* in the device's pixels */
};

struct Painter {
    SDL_Renderer *renderer;
    Fonts *fonts;
    TextCache *cache;
    Pictures pictures;
    double scale;
    Mesh mesh; /* what has been painted and not yet handed to SDL */
};

Painter *painter_create(SDL_Renderer *renderer, Fonts *fonts)
{
    Painter *painter = must_have(calloc(1, sizeof *painter));
    painter->renderer = renderer;
    painter->fonts = fonts;
    painter->cache = text_cache_create(renderer, fonts);
    painter->scale = 1;
    return painter;
}

void painter_destroy(Painter *painter)
{
    pictures_clear(&painter->pictures);
    text_cache_destroy(painter->cache);
    free(painter);
}

void painter_forget_textures(Painter *painter)
{
    pictures_clear(&painter->pictures);
    text_cache_clear(painter->cache);
}

static void flush(Painter *painter)
{
    Mesh *mesh = &painter->mesh;
    if (mesh->index_count > 0)
        SDL_RenderGeometry(painter->renderer, NULL, mesh->vertices, mesh->vertex_count,
                           mesh->indices, mesh->index_count);
    mesh->vertex_count = mesh->index_count = 0;
}

void painter_begin(Painter *painter, double scale, Colour background)
{
    SDL_Color colour = to_sdl_colour(background);
    painter->scale = scale;
    SDL_SetRenderDrawBlendMode(painter->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(painter->renderer, colour.r, colour.g, colour.b, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(painter->renderer);
}

void painter_present(Painter *painter)
{
    flush(painter);
    SDL_RenderPresent(painter->renderer);
}

static int to_device(const Painter *painter, double length)
{
    return (int)round(scalar_clamp(length * painter->scale, -FARTHEST, FARTHEST));
}

void painter_clip(Painter *painter, const Box *box)
{
    flush(painter);
    if (!box) {
        SDL_RenderSetClipRect(painter->renderer, NULL);
        return;
    }
    int left = to_device(painter, box->x), top = to_device(painter, box->y);
    SDL_RenderSetClipRect(painter->renderer,
                          &(SDL_Rect){left, top, to_device(painter, box->x + box->width) - left,
                                      to_device(painter, box->y + box->height) - top});
}

void paint_shape(Painter *painter, Shape shape)
{
    if (!mesh_has_room(&painter->mesh))
        flush(painter);
    mesh_add(&painter->mesh, &shape, painter->scale);
}

void paint_outline(Painter *painter, Box box, double corner_radius, double stroke, Colour colour)
{
    paint_shape(painter, (Shape){SHAPE_BOX, colour, box.x, box.y, box.width, box.height,
                                 .a = corner_radius, .stroke = stroke});
}

void paint_box(Painter *painter, Box box, double corner_radius, Colour colour)
{
    paint_outline(painter, box, corner_radius, 0, colour);
}

void paint_disc(Painter *painter, Vec2 centre, double radius, Colour colour)
{
    paint_shape(painter,
                (Shape){SHAPE_ELLIPSE, colour, centre.x, centre.y, radius, radius, .a = 1});
}

void paint_line(Painter *painter, Vec2 from, Vec2 to, double width, Colour colour)
{
    paint_shape(painter, (Shape){SHAPE_LINE, colour, from.x, from.y, to.x, to.y, .stroke = width});
}

void paint_triangle(Painter *painter, Vec2 a, Vec2 b, Vec2 c, Colour colour)
{
    paint_shape(painter, (Shape){SHAPE_TRIANGLE, colour, a.x, a.y, b.x, b.y, .a = c.x, .b = c.y});
}

static RunImage take_label(Painter *painter, Bytes *rest, Pen pen)
{
    TextRun run = fonts_take_run(painter->fonts, rest, pen.bold);
    int pixels = SDL_clamp(to_device(painter, pen.size), SMALLEST_TEXT, LARGEST_TEXT);
    return text_cache_get(painter->cache, &run, pixels);
}

static double measure(Painter *painter, Bytes text, Pen pen)
{
    int width = 0;
    while (text.size > 0)
        width += take_label(painter, &text, pen).width;
    return width / painter->scale;
}

/* Lettering is set on whole pixels, which keeps it crisp. */
static void write_from(Painter *painter, Vec2 start, Bytes text, Pen pen)
{
    int x = to_device(painter, start.x);
    int baseline = to_device(painter, start.y + pen.size * MIDDLE_TO_BASELINE);
    flush(painter);
    while (text.size > 0) {
        RunImage label = take_label(painter, &text, pen);
        if (!label.texture)
            continue;
        SDL_Color tint = to_sdl_colour(label.is_picture ? COLOUR_WHITE : pen.colour);
        SDL_SetTextureColorMod(label.texture, tint.r, tint.g, tint.b);
        SDL_SetTextureAlphaMod(label.texture, pen.colour & 0xff);
        SDL_RenderCopy(painter->renderer, label.texture, NULL,
                       &(SDL_Rect){x, baseline - label.baseline, label.width, label.height});
        x += label.width;
    }
}

/* The first `size` bytes, and the rest of the symbol that they end in. */
static Bytes whole_symbols(Bytes text, size_t size)
{
    Bytes rest = text;
    while (rest.size > 0 && text.size - rest.size < size)
        fonts_skip_symbol(&rest);
    return (Bytes){text.data, text.size - rest.size};
}

/* The longest start of `text` that fits, and one symbol at least. */
static Bytes fitting_start(Painter *painter, Bytes text, Pen pen, double room)
{
    if (measure(painter, text, pen) <= room)
        return text;
    size_t fits = 1, too_long = text.size;
    while (fits + 1 < too_long) {
        size_t middle = (fits + too_long) / 2;
        if (measure(painter, whole_symbols(text, middle), pen) <= room)
            fits = middle;
        else
            too_long = middle;
    }
    return whole_symbols(text, fits);
}

static double write_line(Painter *painter, Vec2 at, Bytes text, Pen pen)
{
    double width = measure(painter, text, pen);
    Bytes ending = bytes_of_string(pen.max_width > 0 && width > pen.max_width ? ELLIPSIS : "");
    double ending_width = measure(painter, ending, pen);
    if (ending.size > 0) {
        text = fitting_start(painter, text, pen, pen.max_width - ending_width);
        width = measure(painter, text, pen);
    }
    at.x -= (width + ending_width) * pen.align;
    write_from(painter, at, text, pen);
    write_from(painter, vec2(at.x + width, at.y), ending, pen);
    return width + ending_width;
}

double paint_text(Painter *painter, Vec2 at, const char *text, Pen pen)
{
    return write_line(painter, at, bytes_of_string(text), pen);
}

double painter_measure(Painter *painter, const char *text, Pen pen)
{
    double width = measure(painter, bytes_of_string(text), pen);
    return pen.max_width > 0 ? fmin(width, pen.max_width) : width;
}

/* A word that is wider than a line, such as a link, is broken anywhere. */
static Bytes take_line(Painter *painter, Bytes *rest, Pen pen)
{
    Bytes line = fitting_start(painter, *rest, pen, pen.max_width);
    size_t taken = line.size;
    for (size_t end = line.size; line.size < rest->size && end > 0; end--) {
        if (rest->data[end] == ' ') {
            line.size = end;
            taken = end + 1;
            break;
        }
    }
    *rest = (Bytes){rest->data + taken, rest->size - taken};
    return line;
}

static double lay_out_paragraph(Painter *painter, const Vec2 *at, const char *text, Pen pen)
{
    double line_height = pen.size * LINE_SPACING;
    int lines = 0;
    for (Bytes rest = bytes_of_string(text); rest.size > 0; lines++) {
        Bytes line = take_line(painter, &rest, pen);
        if (at)
            write_line(painter, vec2(at->x, at->y + (lines + 0.5) * line_height), line, pen);
    }
    return lines * line_height;
}

double paint_paragraph(Painter *painter, Vec2 at, const char *text, Pen pen)
{
    return lay_out_paragraph(painter, &at, text, pen);
}

double painter_measure_paragraph(Painter *painter, const char *text, Pen pen)
{
    return lay_out_paragraph(painter, NULL, text, pen);
}

/* A scene's text shrinks to fit, where the interface's is cut. */
static void paint_scene_text(Painter *painter, const Shape *shape, const char *text)
{
    Pen pen = {.size = shape->u, .colour = shape->colour, .bold = true, .align = shape->a};
    double width = painter_measure(painter, text, pen);
    if (shape->v > 0 && width > shape->v)
        pen.size = floor(pen.size * shape->v / width * painter->scale) / painter->scale;
    if (pen.size * painter->scale >= SMALLEST_TEXT)
        paint_text(painter, vec2(shape->x, shape->y), text, pen);
}

static void paint_picture(Painter *painter, const Shape *shape, const char *name)
{
    SDL_Texture *texture = pictures_get(&painter->pictures, painter->renderer, name);
    if (!texture) {
        paint_shape(painter, (Shape){SHAPE_ELLIPSE, shape->colour, shape->x, shape->y, shape->u / 2,
                                     shape->v / 2, .a = shape->a, .b = shape->b});
        return;
    }
    flush(painter);
    float scale = (float)painter->scale;
    SDL_FRect place = {(shape->x - shape->u / 2) * scale, (shape->y - shape->v / 2) * scale,
                       shape->u * scale, shape->v * scale};
    SDL_SetTextureAlphaMod(texture, shape->colour & 0xff);
    SDL_RenderCopyExF(painter->renderer, texture, NULL, &place,
                      atan2f(shape->b, shape->a) * 180 / M_PI, NULL, SDL_FLIP_NONE);
}

void paint_shapes(Painter *painter, const ShapeList *list)
{
    for (const Shape *shape = list->shapes; shape < list->shapes + list->count; shape++) {
        if (shape->kind == SHAPE_TEXT)
            paint_scene_text(painter, shape, list->texts + shape->text);
        else if (shape->kind == SHAPE_PICTURE)
            paint_picture(painter, shape, list->texts + shape->text);
        else
            paint_shape(painter, *shape);
    }
}
