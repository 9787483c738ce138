#include "common/worlds/breakout/mural/wall.h"

/* A phone is sent one panel, so these bound its traffic. */
enum {
    PANEL_COLUMNS = 6,
    PANEL_ROWS = 3,
    MAX_WALL_ROWS = 24,
};

/* With twice as many columns as rows, a wall is 16 by 9. */
#define COLUMNS_PER_ROW 2.0

static uint32_t divide_up(uint32_t number, uint32_t by)
{
    return (number + by - 1) / by;
}

/* How far a wall is from the screen's shape, and from having no cell to spare; 1 at best. */
static double misfit(uint32_t columns, uint32_t rows, uint32_t cells)
{
    double shape = columns / (COLUMNS_PER_ROW * rows);
    return scalar_max(shape, 1 / shape) * (1 + columns * rows / (double)cells) / 2;
}

/* A wall of panels cannot grow, so it has a cell to spare for every eight, for latecomers. */
MuralBlock mural_wall_for(uint32_t players)
{
    bool is_whole = players <= MURAL_MAX_CELLS;
    uint32_t most = is_whole ? MURAL_MAX_CELLS : MURAL_MAX_WALL_CELLS;
    uint32_t cells = is_whole ? players : players + divide_up(players, 8);
    cells = cells < 2 ? 2 : cells < most ? cells : most;
    MuralBlock best = {0};
    for (uint32_t rows = 1; rows <= MAX_WALL_ROWS; rows++) {
        uint32_t columns = divide_up(cells, rows);
        columns = 2 * columns >= 3 * rows ? columns : divide_up(3 * rows, 2);
        if (columns * rows <= most && columns <= MURAL_MAX_WALL_SIDE &&
            (best.rows == 0 ||
             misfit(columns, rows, cells) < misfit(best.columns, best.rows, cells)))
            best = (MuralBlock){.columns = (uint8_t)columns, .rows = (uint8_t)rows};
    }
    return best;
}

static uint32_t panels_of(uint32_t columns, uint32_t rows)
{
    return divide_up(columns, PANEL_COLUMNS) * divide_up(rows, PANEL_ROWS);
}

uint32_t mural_table_count(uint32_t players)
{
    MuralBlock wall = mural_wall_for(players);
    return players <= MURAL_MAX_CELLS ? 1 : 1 + panels_of(wall.columns, wall.rows);
}

uint32_t mural_panel_count(const Mural *game)
{
    return panels_of(game->wall_columns, game->wall_rows);
}

/* Where the nth of the near-equal parts of a side begins. */
static uint8_t cut(uint32_t side, uint32_t most, uint32_t n)
{
    return (uint8_t)divide_up(side * n, divide_up(side, most));
}

static uint32_t part_at(uint32_t side, uint32_t most, int place)
{
    return (uint32_t)(place + (int)side) % side * divide_up(side, most) / side;
}

MuralBlock mural_panel_of(MuralBlock wall, uint32_t table)
{
    uint32_t down = divide_up(wall.rows, PANEL_ROWS);
    uint32_t x = (table - 1) / down, y = (table - 1) % down;
    MuralBlock panel = {.column = cut(wall.columns, PANEL_COLUMNS, x),
                        .row = cut(wall.rows, PANEL_ROWS, y)};
    panel.columns = cut(wall.columns, PANEL_COLUMNS, x + 1) - panel.column;
    panel.rows = cut(wall.rows, PANEL_ROWS, y + 1) - panel.row;
    return panel;
}

uint32_t mural_table_at(const Mural *game, int column, int row)
{
    if (game->table == 0)
        return 0;
    uint32_t x = part_at(game->wall_columns, PANEL_COLUMNS, game->block.column + column);
    uint32_t y = part_at(game->wall_rows, PANEL_ROWS, game->block.row + row);
    return 1 + x * divide_up(game->wall_rows, PANEL_ROWS) + y;
}
