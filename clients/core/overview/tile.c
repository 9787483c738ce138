#include "clients/core/overview/tile.h"

static const double LEGIBLE_PIXELS = 14;

enum {
    RECENT_TILES = 256,
};

static uint32_t common_shapes(const ShapeList *a, const ShapeList *b, uint32_t limit)
{
    uint32_t count = 0;
    while (count < limit && count < a->count && count < b->count &&
           memory_equal(&a->shapes[count], &b->shapes[count], sizeof(Shape)))
        count++;
    return count;
}

static void share_ground(TilePainter *painter)
{
    const ShapeList *list = &painter->shapes;
    Raster raster = painter->raster;
    bool fits = painter->shared.width == raster.width && painter->shared.height == raster.height &&
                painter->last_ground.background == list->background;
    if (!fits || ++painter->painted % RECENT_TILES == 0)
        painter->shared_limit = MAX_SHAPES;
    uint32_t common = common_shapes(list, &painter->last_ground, painter->shared_limit);
    if (fits && common < painter->shared_count)
        painter->shared_limit = common;
    if (!fits || common < painter->shared_count) {
        painter->shared = (Raster){raster.width, raster.height, painter->shared_pixels};
        painter->shared_count = 0;
        raster_clear(painter->shared, list->background);
    }
    raster_draw(painter->shared, list->shapes + painter->shared_count,
                common - painter->shared_count);
    painter->shared_count = common;
    memory_copy(&painter->last_ground, list,
                offsetof(ShapeList, shapes) + list->count * sizeof(Shape));
}

static void paint_ground(TilePainter *painter)
{
    Raster raster = painter->raster;
    share_ground(painter);
    memory_copy(raster.pixels, painter->shared_pixels,
                (size_t)raster.width * (size_t)raster.height * sizeof *raster.pixels);
    raster_draw(raster, painter->shapes.shapes + painter->shared_count,
                painter->shapes.count - painter->shared_count);
}

/* A picture in the ground would hide the game if it were drawn last, so its stand-in is used. */
static void replace_pictures(ShapeList *list)
{
    for (Shape *shape = list->shapes; shape < list->shapes + list->count; shape++) {
        if (shape->kind == SHAPE_PICTURE) {
            shape->kind = SHAPE_ELLIPSE;
            shape->u /= 2;
            shape->v /= 2;
        }
    }
}

static void keep_texts_and_pictures(ShapeList *list)
{
    uint32_t kept = 0;
    for (const Shape *shape = list->shapes; shape < list->shapes + list->count; shape++) {
        if (shape->kind == SHAPE_PICTURE ||
            (shape->kind == SHAPE_TEXT && shape->u >= LEGIBLE_PIXELS))
            list->shapes[kept++] = *shape;
    }
    list->count = kept;
}

Raster tile_raster(TilePainter *painter, Vec2 size)
{
    bool fits = size.x >= 1 && size.y >= 1 && size.x * size.y <= MAX_TILE_PIXELS;
    return (Raster){fits ? (int)size.x : 0, fits ? (int)size.y : 0, painter->pixels};
}

void tile_paint(TilePainter *painter, const Scene *scene, View view, Vec2 size)
{
    ShapeList *list = &painter->shapes;
    list->count = list->text_size = 0;
    painter->raster = tile_raster(painter, scene != NULL ? size : vec2(0, 0));
    if (scene == NULL || painter->raster.width == 0)
        return;
    list->background = scene->background;
    view.calm = true;
    view.time_s = 0;

    Canvas canvas = canvas_fit(list, scene->bounds(view.state), (Box){0, 0, size.x, size.y});
    scene->draw_ground(&view, &canvas);
    replace_pictures(list);
    paint_ground(painter);
    list->count = list->text_size = 0;
    scene->draw(&view, &canvas);
    raster_draw(painter->raster, list->shapes, list->count);
    keep_texts_and_pictures(list);
}
