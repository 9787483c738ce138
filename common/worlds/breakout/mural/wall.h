/* The shape of a wall for a crowd, and how it is cut into panels. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* The wall for so many players, at (0, 0). It is about as wide for its height as a screen. */
MuralBlock mural_wall_for(uint32_t players);
/* 1 for a wall that is whole. Else its panels and its map. */
uint32_t mural_table_count(uint32_t players);
/* How many panels the wall has, if it is cut up. */
uint32_t mural_panel_count(const Mural *game);
/* The cells of the panel at that table, from 1. */
MuralBlock mural_panel_of(MuralBlock wall, uint32_t table);
/* The table that has the cell at this column and row of the state's own, which may lie one beyond
 * them. */
uint32_t mural_table_at(const Mural *game, int column, int row);

static inline Vec2 mural_block_corner(MuralBlock block)
{
    return vec2(block.column * MURAL_CELL_WIDTH, block.row * MURAL_CELL_HEIGHT);
}

static inline Box mural_cell_box(const Mural *game, uint32_t cell)
{
    uint32_t column = cell / game->block.rows, row = cell % game->block.rows;
    return (Box){column * MURAL_CELL_WIDTH, row * MURAL_CELL_HEIGHT, MURAL_CELL_WIDTH,
                 MURAL_CELL_HEIGHT};
}

/* The nearest of the state's cells, of which there must be one. */
static inline uint32_t mural_cell_at(const Mural *game, Fixed x, Fixed y)
{
    int column = x / (MURAL_CELL_WIDTH * FIXED_ONE), row = y / (MURAL_CELL_HEIGHT * FIXED_ONE);
    column = column < 0 ? 0 : column < game->block.columns ? column : game->block.columns - 1;
    row = row < 0 ? 0 : row < game->block.rows ? row : game->block.rows - 1;
    return (uint32_t)(column * game->block.rows + row);
}

/* The number of one of the state's cells among all of the wall's. */
static inline uint32_t mural_cell_on_wall(const Mural *game, uint32_t cell)
{
    MuralBlock block = game->block;
    return (block.column + cell / block.rows) * game->wall_rows + block.row + cell % block.rows;
}
