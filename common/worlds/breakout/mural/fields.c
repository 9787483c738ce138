#include "common/worlds/breakout/mural/fields.h"

#include "common/worlds/breakout/mural/wall.h"

enum {
    LAST_SEAT = MAX_SEATS - 1,
    MAX_SIDE = MURAL_MAX_PLACE / FIXED_ONE,
};

#define PLACE .min = -MAX_SIDE, .max = MAX_SIDE
#define SPEED .min = -1, .max = 1

static const Field BLOCK_FIELDS[] = {
    NUMBER_FIELD("column", MuralBlock, column),
    NUMBER_FIELD("row", MuralBlock, row),
    NUMBER_FIELD("columns", MuralBlock, columns),
    NUMBER_FIELD("rows", MuralBlock, rows),
    END_OF_FIELDS,
};

static const Field CELL_FIELDS[] = {
    FIXED_FIELD("ghost", MuralCell, ghost, PLACE, .guess = GUESS_LINE),
    NUMBER_FIELD("saves", MuralCell, saves),
    NUMBER_FIELD("streak", MuralCell, streak),
    NUMBER_FIELD("broken_at", MuralCell, broken_at),
    NUMBER_FIELD("served", MuralCell, served),
    END_OF_FIELDS,
};

static const Field PADDLE_FIELDS[] = {
    NUMBER_FIELD("player", MuralPaddle, player, .max = LAST_SEAT),
    FIXED_FIELD("x", MuralPaddle, x, PLACE, .guess = GUESS_LINE),
    NUMBER_FIELD("saves", MuralPaddle, saves),
    NUMBER_FIELD("flash_until", MuralPaddle, flash_until),
    NUMBER_FIELD("cell", MuralPaddle, cell, .max = MURAL_MAX_CELLS - 1),
    NUMBER_FIELD("stint", MuralPaddle, stint),
    END_OF_FIELDS,
};

static const Field OWNER_FIELDS[] = {
    NUMBER_FIELD("player", MuralOwner, player, .min = MURAL_NOBODY, .max = LAST_SEAT,
                 .initial = MURAL_NOBODY),
    NUMBER_FIELD("table", MuralOwner, table),
    NUMBER_FIELD("stint", MuralOwner, stint),
    NUMBER_FIELD("team", MuralOwner, team, .max = MAX_TEAMS - 1),
    END_OF_FIELDS,
};

static const Field BALL_FIELDS[] = {
    NUMBER_FIELD("id", MuralBall, id),
    FIXED_FIELD("x", MuralBall, x, PLACE, .guess = GUESS_LINE),
    FIXED_FIELD("y", MuralBall, y, PLACE, .guess = GUESS_LINE),
    FIXED_FIELD("dx", MuralBall, dx, SPEED),
    FIXED_FIELD("dy", MuralBall, dy, SPEED, .initial = 0.5),
    NUMBER_FIELD("crossed", MuralBall, crossed),
    NUMBER_FIELD("spent", MuralBall, spent),
    NUMBER_FIELD("hops", MuralBall, hops, .max = MURAL_MAX_HOPS),
    NUMBER_FIELD("fire", MuralBall, fire, .max = MURAL_MAX_FIRE_BRICKS),
    OBJECT_FIELD("owner", MuralBall, owner, OWNER_FIELDS),
    END_OF_FIELDS,
};

const Field MURAL_CROSSING_FIELDS[] = {
    NUMBER_FIELD("id", MuralCrossing, id),
    FIXED_FIELD("from_x", MuralCrossing, from_x, PLACE),
    FIXED_FIELD("from_y", MuralCrossing, from_y, PLACE),
    NUMBER_FIELD("until", MuralCrossing, until),
    OBJECT_FIELD("ball", MuralCrossing, ball, BALL_FIELDS),
    END_OF_FIELDS,
};

static const Field TEAM_FIELDS[] = {NUMBER_FIELD("score", Team, score), END_OF_FIELDS};

static const Field CREDIT_FIELDS[] = {
    NUMBER_FIELD("points", MuralCredit, points),
    OBJECT_FIELD("owner", MuralCredit, owner, OWNER_FIELDS),
    END_OF_FIELDS,
};

const Field MURAL_FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("clock", Mural, clock, .guess = GUESS_LINE),
    LIST_FIELD("paddles", Mural, paddles, paddle_count, PADDLE_FIELDS),
    LIST_FIELD("balls", Mural, balls, ball_count, BALL_FIELDS),
    LIST_FIELD("seams", Mural, crossings, crossing_count, MURAL_CROSSING_FIELDS),
    LIST_FIELD("cells", Mural, cells, cell_count, CELL_FIELDS),
    BYTES_FIELD("bricks", Mural, bricks, brick_count, .max = MURAL_BRICK_KINDS - 1),
    LIST_FIELD("credits", Mural, credits, credit_count, CREDIT_FIELDS),
    NUMBER_FIELD("form", Mural, form),
    NUMBER_FIELD("broken", Mural, broken),
    LIST_FIELD("wall_teams", Mural, wall_teams, wall_team_count, TEAM_FIELDS),
    LIST_FIELD("told", Mural, told, told_count, TEAM_FIELDS),
    LIST_FIELD("gains", Mural, gains, gain_count, TEAM_FIELDS),
    BYTES_FIELD("map", Mural, map, map_count),
    NUMBER_FIELD("stops_at", Mural, stops_at, .news = true),
    NUMBER_FIELD("falls_at", Mural, falls_at, .news = true),
    NUMBER_FIELD("joins", Mural, joins),
    NUMBER_FIELD("wall_columns", Mural, wall_columns, .min = 1, .max = MURAL_MAX_WALL_SIDE,
                 .initial = 2),
    NUMBER_FIELD("wall_rows", Mural, wall_rows, .min = 1, .max = MURAL_MAX_WALL_SIDE, .initial = 1),
    NUMBER_FIELD("panel", Mural, table),
    OBJECT_FIELD("block", Mural, block, BLOCK_FIELDS),
    END_OF_FIELDS,
};

static bool is_within(const Mural *game, const MuralBall *ball, double margin)
{
    Vec2 centre = mural_ball_centre(ball);
    return centre.x >= -margin && centre.x < game->block.columns * MURAL_CELL_WIDTH + margin &&
           centre.y >= -margin && centre.y < game->block.rows * MURAL_CELL_HEIGHT + margin;
}

bool mural_crossing_is_near(const Mural *game, const MuralCrossing *crossing)
{
    return is_within(game, &crossing->ball, 2 * MURAL_BALL_RADIUS);
}

static const char *check_layout(const Mural *game)
{
    MuralBlock wall = {.columns = game->wall_columns, .rows = game->wall_rows};
    if (game->table > mural_panel_count(game) || mural_wall_cells(game) > MURAL_MAX_WALL_CELLS)
        return "panel: the wall has no such panel";
    MuralBlock block = game->table > 0      ? mural_panel_of(wall, game->table)
                       : mural_is_map(game) ? (MuralBlock){0}
                                            : wall;
    if (!memory_equal(&block, &game->block, sizeof block))
        return "block: it must be the whole wall, or its panel's part of it";
    if (game->cell_count != (uint32_t)block.columns * block.rows ||
        game->brick_count != game->cell_count * MURAL_CELL_BRICKS)
        return "cells and bricks: they must fill the block";
    if (mural_is_map(game) &&
        (game->table > 0 || game->map_count != mural_wall_cells(game) * MURAL_BRICK_ROWS))
        return "map: only table 0 may have one, of the whole wall";
    return NULL;
}

static const char *check_balls(const Mural *game)
{
    if (game->ball_count + game->crossing_count > (game->cell_count > 0 ? MURAL_MAX_BALLS : 0))
        return "balls and seams: together they hold too many";
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (!is_within(game, &game->balls[i], 0))
            return "balls: each must lie in a cell";
    }
    for (uint32_t i = 0; i < game->crossing_count; i++) {
        if (!mural_crossing_is_near(game, &game->crossings[i]))
            return "seams: each must end in a cell, or just beyond one";
    }
    return NULL;
}

const char *mural_check(const void *state)
{
    const Mural *game = state;
    bool matched = game->paddle_count == game->base.player_count;
    for (uint32_t i = 0; i < game->paddle_count && matched; i++)
        matched = game->paddles[i].player == game->base.players[i].player &&
                  game->paddles[i].cell < game->cell_count;
    const char *fault = check_layout(game);
    return fault != NULL ? fault
           : matched     ? check_balls(game)
                         : "paddles: each player must have one, in a cell";
}
