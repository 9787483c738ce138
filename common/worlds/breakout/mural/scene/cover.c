#include "common/worlds/breakout/mural/scene/cover.h"

#include "common/worlds/breakout/mural/bricks.h"

/* How much of its bricks' colour a cover has. */
#define TINT 0.06
#define TEAM_TINT 0.17
#define MORTAR 0.25

typedef struct BrickRun {
    uint32_t first, length;
} BrickRun;

/* Removes the lowest run of set bits, of which there must be one. */
static BrickRun take_run(uint32_t *bits)
{
    BrickRun run = {.first = (uint32_t)__builtin_ctz(*bits)};
    run.length = (uint32_t)__builtin_ctz(~(*bits >> run.first));
    *bits &= ~0U << (run.first + run.length);
    return run;
}

static double snapped(double value, double origin, double scale)
{
    return (scalar_floor(origin + value * scale + 0.5) - origin) / scale;
}

/* On whole pixels, or the picture would shine through between two covers. */
static void draw_snapped(Canvas *canvas, Box box, Colour colour)
{
    double left = snapped(box.x, canvas->origin.x, canvas->scale);
    double top = snapped(box.y, canvas->origin.y, canvas->scale);
    canvas_box(canvas,
               (Box){left, top, snapped(box.x + box.width, canvas->origin.x, canvas->scale) - left,
                     snapped(box.y + box.height, canvas->origin.y, canvas->scale) - top},
               0, colour);
}

static Vec2 middle_on_wall(const Mural *game, Box box)
{
    return vec2_add(mural_block_corner(game->block),
                    vec2(box.x + box.width / 2, box.y + box.height / 2));
}

static Box tiles_of(Box cell, uint32_t row, BrickRun run)
{
    return (Box){cell.x + run.first * MURAL_BRICK_WIDTH, cell.y + row * MURAL_TILE_HEIGHT,
                 run.length * MURAL_BRICK_WIDTH, MURAL_TILE_HEIGHT};
}

static uint32_t covered_tiles(const Mural *game, uint32_t cell, uint32_t row)
{
    uint32_t bits = mural_standing_bricks(game, cell, row);
    for (uint32_t column = 0; game->falls_at != 0 && bits >> column != 0; column++) {
        Box tile = tiles_of(mural_cell_box(game, cell), row, (BrickRun){column, 1});
        if (mural_fall_age(game, middle_on_wall(game, tile)) >= 0)
            bits &= ~(1U << column);
    }
    return bits;
}

void mural_draw_cover(const Mural *game, Canvas *canvas, uint32_t cell, int team)
{
    Box box = mural_cell_box(game, cell);
    Colour own = mural_brick_colour(game, middle_on_wall(game, box), MURAL_BRICK_ROWS - 1, team);
    Colour colour = colour_mix(MURAL_COVER, own, team != NO_TEAM ? TEAM_TINT : TINT);
    for (uint32_t row = 0; row < MURAL_BRICK_ROWS; row++) {
        for (uint32_t bits = covered_tiles(game, cell, row); bits != 0;)
            draw_snapped(canvas, tiles_of(box, row, take_run(&bits)), colour);
    }
}

static void draw_run(Canvas *canvas, Box cell, uint32_t row, BrickRun run, Colour colour)
{
    Box first = mural_brick_box(row * MURAL_BRICK_COLUMNS + run.first);
    canvas_box(canvas,
               (Box){cell.x + first.x + MORTAR, cell.y + first.y,
                     run.length * first.width - 2 * MORTAR, first.height},
               0, colour);
}

void mural_draw_far_bricks(const Mural *game, Canvas *canvas, uint32_t cell, int team)
{
    Box box = mural_cell_box(game, cell);
    for (uint32_t row = 0; row < MURAL_BRICK_ROWS; row++) {
        uint32_t bits = mural_standing_bricks(game, cell, row);
        if (bits == 0)
            continue;
        Colour colour = mural_brick_colour(game, middle_on_wall(game, box), row, team);
        while (bits != 0)
            draw_run(canvas, box, row, take_run(&bits), colour);
        const uint8_t *kinds = &game->bricks[cell * MURAL_CELL_BRICKS + row * MURAL_BRICK_COLUMNS];
        for (uint32_t column = 0; column < MURAL_BRICK_COLUMNS; column++) {
            if (kinds[column] == MURAL_BRICK_GOLD || kinds[column] == MURAL_BRICK_BOMB)
                draw_run(canvas, box, row, (BrickRun){column, 1},
                         kinds[column] == MURAL_BRICK_GOLD ? MURAL_GOLD : MURAL_BOMB);
        }
    }
}
