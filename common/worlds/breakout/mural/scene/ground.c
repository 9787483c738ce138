#include "common/worlds/breakout/mural/scene/ground.h"

#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/scene/cover.h"

#define GRAVITY 0.012
/* How much of the pattern's light is held back in play, so that the balls stand out. */
#define PATTERN_SHADE 0.62

enum {
    LEAST_BRICK_PIXELS = 10, /* narrower bricks are drawn together */
    /* The map of a wall with more cells has one shape for each row of a cell's bricks. */
    MOST_DETAILED_CELLS = 180,
};

static Vec2 middle_of(Box box)
{
    return vec2(box.x + box.width / 2, box.y + box.height / 2);
}

static Box moved(Box box, Vec2 by)
{
    return (Box){box.x + by.x, box.y + by.y, box.width, box.height};
}

/* Neighbours overlap by half a pixel, or hairlines would show between them. */
static void draw_tile(Canvas *canvas, Box tile, Colour colour)
{
    double overlap = canvas_pixels(canvas, 0.5);
    canvas_box(canvas, (Box){tile.x, tile.y, tile.width + overlap, tile.height + overlap}, 0,
               colour);
}

static Box tile_of(uint32_t brick)
{
    uint32_t row = brick / MURAL_BRICK_COLUMNS;
    return (Box){mural_brick_box(brick).x, row * MURAL_TILE_HEIGHT, MURAL_BRICK_WIDTH,
                 MURAL_TILE_HEIGHT};
}

void mural_draw_brick(Canvas *canvas, Box box, MuralBrick kind, Colour colour)
{
    double gap = box.height / 14, opacity = (colour & 0xff) / 255.0;
    Box face = {box.x + gap, box.y + gap, box.width - 2 * gap, box.height - 2 * gap};
    Colour fill = kind == MURAL_BRICK_GOLD   ? colour_fade(MURAL_GOLD, opacity)
                  : kind == MURAL_BRICK_BOMB ? colour_fade(MURAL_BOMB, opacity)
                                             : colour;
    canvas_box(canvas, face, 2 * gap, fill);
    Colour mark = colour_fade(COLOUR_WHITE, 0.8 * opacity);
    if (kind == MURAL_BRICK_BOMB)
        canvas_disc(canvas, middle_of(box), box.height / 4, mark);
    else if (kind == MURAL_BRICK_TOUGH)
        canvas_box(canvas,
                   (Box){face.x + 3 * gap, middle_of(box).y - gap, face.width - 6 * gap, 2 * gap},
                   0, mark);
}

static int team_in(const Mural *game, uint32_t cell)
{
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        if (game->paddles[i].cell == cell)
            return world_team(game, game->paddles[i].player);
    }
    return NO_TEAM;
}

static Colour shaded_pattern(const Mural *game, Vec2 on_wall, double shade)
{
    double light = game->falls_at != 0 ? mural_presence(game) : 1;
    return colour_mix(mural_pattern(game, on_wall), MURAL_COVER, shade * light);
}

/* Those that are uncovered. */
static void draw_tiles(const View *view, Canvas *canvas, uint32_t cell)
{
    const Mural *game = view->state;
    Box box = mural_cell_box(game, cell);
    Vec2 corner = mural_block_corner(game->block);
    for (uint32_t brick = 0; brick < MURAL_CELL_BRICKS; brick++) {
        Box tile = moved(tile_of(brick), vec2(box.x, box.y));
        Vec2 on_wall = vec2_add(corner, middle_of(tile));
        bool is_covered = game->bricks[cell * MURAL_CELL_BRICKS + brick] != MURAL_BRICK_NONE &&
                          mural_fall_age(game, on_wall) < 0;
        if (!is_covered)
            draw_tile(canvas, tile, shaded_pattern(game, on_wall, PATTERN_SHADE));
    }
}

static void draw_bricks(const View *view, Canvas *canvas, uint32_t cell)
{
    const Mural *game = view->state;
    Box box = mural_cell_box(game, cell);
    Vec2 corner = vec2_add(mural_block_corner(game->block), vec2(box.x, box.y));
    int team = team_in(game, cell);
    for (uint32_t brick = 0; brick < MURAL_CELL_BRICKS; brick++) {
        MuralBrick kind = game->bricks[cell * MURAL_CELL_BRICKS + brick];
        if (kind == MURAL_BRICK_NONE)
            continue;
        Vec2 on_wall = vec2_add(corner, middle_of(tile_of(brick)));
        double age = scalar_max(mural_fall_age(game, on_wall), 0);
        double opacity = 1 - age / (MURAL_FALL_TICKS / 2.0);
        Colour colour = mural_brick_colour(game, on_wall, brick / MURAL_BRICK_COLUMNS, team);
        Vec2 place = vec2(box.x, box.y + (view->calm ? 0 : GRAVITY * age * age / 2));
        if (opacity > 0)
            mural_draw_brick(canvas, moved(mural_brick_box(brick), place), kind,
                             colour_fade(colour, opacity));
    }
}

/* A map has no room for paddles, so there the bricks are as large as their tiles. */
static void draw_map_row(const Mural *game, Canvas *canvas, Box row, uint32_t standing)
{
    uint32_t width = mural_wall_cells(game) > MOST_DETAILED_CELLS ? MURAL_BRICK_COLUMNS : 1;
    for (uint32_t column = 0; column < MURAL_BRICK_COLUMNS; column += width) {
        Box tile = {row.x + column * MURAL_BRICK_WIDTH, row.y, width * MURAL_BRICK_WIDTH,
                    row.height};
        double covered =
            (double)__builtin_popcount(standing >> column & ((1U << width) - 1)) / width;
        covered *= scalar_clamp(-mural_fall_age(game, middle_of(tile)) / 10 + 0.9, 0, 1);
        Colour brick =
            (column / 2 + (uint32_t)(row.x / 32 + row.y / MURAL_TILE_HEIGHT + 0.5)) % 2 == 0
                ? 0x2a3150ffU
                : 0x222842ffU;
        draw_tile(canvas, tile, colour_mix(mural_pattern(game, middle_of(tile)), brick, covered));
    }
}

static void draw_map(const Mural *game, Canvas *canvas)
{
    for (uint32_t i = 0; i < game->map_count; i++) {
        uint32_t cell = i / MURAL_BRICK_ROWS, column = cell / game->wall_rows;
        double y =
            cell % game->wall_rows * MURAL_CELL_HEIGHT + i % MURAL_BRICK_ROWS * MURAL_TILE_HEIGHT;
        draw_map_row(game, canvas,
                     (Box){column * MURAL_CELL_WIDTH, y, MURAL_CELL_WIDTH, MURAL_TILE_HEIGHT},
                     game->map[i]);
    }
}

/* A phone is not sent the next panel, but must not seem to be at the wall's end. */
static void draw_rest_of_wall(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    MuralBlock block = game->block;
    for (int column = -2; column < block.columns + 2; column++) {
        for (int row = -1; row <= block.rows; row++) {
            Box cell = {column * MURAL_CELL_WIDTH, row * MURAL_CELL_HEIGHT, MURAL_CELL_WIDTH,
                        MURAL_CELL_HEIGHT};
            bool is_own = column >= 0 && column < block.columns && row >= 0 && row < block.rows;
            if (is_own || (uint32_t)(block.column + column) >= game->wall_columns ||
                (uint32_t)(block.row + row) >= game->wall_rows || !mural_is_in_view(view, cell))
                continue;
            for (uint32_t brick = 0; brick < MURAL_CELL_BRICKS; brick++) {
                Box tile = moved(tile_of(brick), vec2(cell.x, cell.y));
                Vec2 on_wall = vec2_add(mural_block_corner(block), middle_of(tile));
                if (mural_is_in_view(view, tile))
                    draw_tile(canvas, tile,
                              shaded_pattern(game, on_wall, 1 - 0.3 * mural_progress(game)));
            }
        }
    }
}

static void draw_part(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    bool is_far = canvas_pixels(canvas, LEAST_BRICK_PIXELS) > MURAL_BRICK_WIDTH;
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if (!mural_is_in_view(view, mural_cell_box(game, cell)))
            continue;
        mural_draw_cover(game, canvas, cell, team_in(game, cell));
        if (is_far && game->falls_at == 0)
            mural_draw_far_bricks(game, canvas, cell, team_in(game, cell));
        else
            draw_bricks(view, canvas, cell);
    }
}

void mural_draw_ground(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    Box own = mural_own_box(game);
    if (view->is_part) {
        draw_part(view, canvas);
        return;
    }
    if (mural_is_map(game)) {
        draw_map(game, canvas);
        return;
    }
    if (game->table > 0 && view->window.width > 0)
        draw_rest_of_wall(view, canvas);
    canvas_box(canvas, own, 0, MURAL_COVER);
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if (mural_is_in_view(view, mural_cell_box(game, cell)))
            draw_tiles(view, canvas, cell);
    }
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if (mural_is_in_view(view, mural_cell_box(game, cell)))
            draw_bricks(view, canvas, cell);
    }
}
