#include "clients/core/overview/tour.h"

static const double GAP_PIXELS = 6;

Grid grid_fit(uint32_t count, Box bounds, Box area)
{
    Grid best = {count, 1, 1, area, {0, 0}};
    for (uint32_t columns = 1; columns <= count; columns++) {
        uint32_t rows = (count + columns - 1) / columns;
        double scale = scalar_min((area.width / columns - GAP_PIXELS) / bounds.width,
                                  (area.height / rows - GAP_PIXELS) / bounds.height);
        Vec2 tile = vec2(scalar_floor(bounds.width * scale), scalar_floor(bounds.height * scale));
        if (tile.x > best.tile.x)
            best = (Grid){count, columns, rows, area, tile};
    }
    return best;
}

/* The room that is left over is shared out, and a short last row is centred. */
Box grid_tile(const Grid *grid, uint32_t heat)
{
    uint32_t row = (heat - 1) / grid->columns, column = (heat - 1) % grid->columns;
    uint32_t missing = row + 1 == grid->rows ? grid->rows * grid->columns - grid->count : 0;
    Box area = grid->area;
    double x = area.x + (column + 0.5 + missing / 2.0) * area.width / grid->columns;
    double y = area.y + (row + 0.5) * area.height / grid->rows;
    return (Box){scalar_floor(x - grid->tile.x / 2), scalar_floor(y - grid->tile.y / 2),
                 grid->tile.x, grid->tile.y};
}

static void choose_heat(Tour *tour, TourDef def)
{
    if (def.featured == 0 && tour->rested_ms < TOUR_WHOLE_MS)
        return;
    uint32_t heat = def.featured != 0 ? def.featured : tour->visited % def.count + 1;
    *tour = (Tour){.heat = heat, .visited = heat};
}

void tour_advance(Tour *tour, TourDef def, double elapsed_ms)
{
    if (def.featured > def.count)
        def.featured = 0;
    if (tour->heat > def.count || def.count == 0)
        *tour = (Tour){0};
    if (def.count == 0)
        return;
    if (tour->way == 0 || tour->way == 1)
        tour->rested_ms += elapsed_ms;
    if (tour->heat == 0)
        choose_heat(tour, def);
    if (tour->heat == 0)
        return;

    if (def.featured != 0)
        tour->leaving = def.featured != tour->heat;
    else
        tour->leaving |= tour->was_featured || tour->rested_ms >= TOUR_CLOSE_MS;
    tour->was_featured = def.featured != 0;
    double step = def.calm ? 1 : elapsed_ms / TOUR_MOVE_MS;
    tour->way = scalar_clamp(tour->way + (tour->leaving ? -step : step), 0, 1);
    if (tour->leaving && tour->way == 0)
        *tour = (Tour){.visited = tour->visited};
}

double tour_closeness(const Tour *tour)
{
    return tour->way * tour->way * (3 - 2 * tour->way);
}
