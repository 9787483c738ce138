#include "common/draw/legend.h"

#include "common/sentence.h"

#include <stddef.h>

/* In units of a row's height. */
#define ROW_WIDTH 7.2
#define TILE_SIDE 0.86
#define TEXT_LEFT 1.05
#define NAME_SIZE_SHARE 0.36
#define MEANING_SIZE_SHARE 0.31

#define NAME_INK 0xffffffffU
#define MEANING_INK 0xc3cce0ffU
#define TILE_EDGE 0xffffff30U

struct Legend {
    ShapeList *list; /* NULL while the rows are only counted */
    Colour ground;
    uint32_t count, rows_per_column;
    Vec2 corner;
    double row_height;
};

Canvas legend_add(Legend *legend, const char *name, const char *meaning)
{
    if (legend->count == MAX_LEGEND_ROWS)
        return (Canvas){.scale = 1};
    uint32_t column = legend->count / legend->rows_per_column;
    uint32_t line = legend->count++ % legend->rows_per_column;
    double height = legend->row_height;
    Canvas row = {legend->list, height,
                  vec2_add(legend->corner, vec2(column * ROW_WIDTH * height, line * height))};

    Box tile = {(1 - TILE_SIDE) / 2, (1 - TILE_SIDE) / 2, TILE_SIDE, TILE_SIDE};
    canvas_box(&row, tile, 0.16, legend->ground);
    canvas_box_outline(&row, tile, 0.16, 0.02, TILE_EDGE);
    double width = ROW_WIDTH - TEXT_LEFT - 0.1;
    canvas_text(&row, vec2(TEXT_LEFT, meaning[0] != '\0' ? 0.31 : 0.5), translated(name),
                (TextStyle){NAME_INK, NAME_SIZE_SHARE, 0, width});
    canvas_text(&row, vec2(TEXT_LEFT, 0.7), translated(meaning),
                (TextStyle){MEANING_INK, MEANING_SIZE_SHARE, 0, width});
    return (Canvas){legend->list, height * TILE_SIDE * 0.44,
                    vec2_add(row.origin, vec2(height / 2, height / 2))};
}

static uint32_t rows_in_each(uint32_t count, uint32_t columns)
{
    return (count + columns - 1) / columns;
}

static double row_height(const LegendDef *def, uint32_t count, uint32_t columns)
{
    double fitting = scalar_min(def->area.height / rows_in_each(count, columns),
                                def->area.width / (columns * ROW_WIDTH));
    return scalar_clamp(fitting, 1, def->max_row_height);
}

Box legend_draw(const LegendDef *def, ShapeList *list)
{
    Legend legend = {.ground = def->ground, .rows_per_column = 1, .row_height = 1};
    if (def->rows != NULL)
        def->rows(def->state, &legend);
    uint32_t count = legend.count;
    if (count == 0)
        return (Box){def->area.x + def->area.width / 2, def->area.y, 0, 0};

    uint32_t columns = 1;
    for (uint32_t more = 2; more <= count; more++) {
        if (row_height(def, count, more) > row_height(def, count, columns))
            columns = more;
    }
    legend.list = list;
    legend.count = 0;
    legend.rows_per_column = rows_in_each(count, columns);
    legend.row_height = row_height(def, count, columns);
    double width = columns * ROW_WIDTH * legend.row_height;
    legend.corner = vec2(def->area.x + (def->area.width - width) / 2, def->area.y);
    def->rows(def->state, &legend);
    return (Box){legend.corner.x, legend.corner.y, width,
                 legend.rows_per_column * legend.row_height};
}
