#include "common/worlds/breakout/arcade/dead_end.h"

#include "common/worlds/breakout/arcade/bricks.h"

enum {
    FEW_BRICKS = 3,    /* in each copy of the level: too few to make the players hunt for them */
    CRUMBLE_TICKS = 4, /* from one row to the next */
};

typedef struct Search {
    uint32_t count;
    uint16_t queue[ARCADE_MAX_CELLS];
    bool seen[ARCADE_MAX_CELLS];
} Search;

static void visit(Search *search, const ArcadeBricks *bricks, int column, int row)
{
    if (column < 0 || column >= bricks->columns || row < 0 || row >= bricks->rows)
        return;
    int cell = row * bricks->columns + column;
    if (!search->seen[cell] && !brick_has(bricks->kinds[cell], TRAIT_OBSTACLE)) {
        search->seen[cell] = true;
        search->queue[search->count++] = (uint16_t)cell;
    }
}

/* Whether obstacles block every path from below to the remaining bricks. */
static bool is_walled_in(const ArcadeBricks *bricks)
{
    Search search = {0};
    for (int column = 0; column < bricks->columns; column++)
        visit(&search, bricks, column, bricks->rows - 1);
    for (uint32_t i = 0; i < search.count; i++) {
        int cell = search.queue[i];
        if (brick_is_breakable(bricks->kinds[cell]))
            return false;
        int column = cell % bricks->columns;
        int row = cell / bricks->columns;
        visit(&search, bricks, column - 1, row);
        visit(&search, bricks, column + 1, row);
        visit(&search, bricks, column, row - 1);
        visit(&search, bricks, column, row + 1);
    }
    return true;
}

static bool gives_way(uint8_t kind, ArcadeRelief relief)
{
    return relief == ARCADE_RELIEF_BRICKS ? brick_is_breakable(kind)
                                          : brick_has(kind, TRAIT_OBSTACLE);
}

/* One past the last cell that would give way, or 0. */
static uint32_t end_of_weak_cells(const ArcadeBricks *bricks, ArcadeRelief relief)
{
    uint32_t end = bricks->count;
    while (end > 0 && !gives_way(bricks->kinds[end - 1], relief))
        end--;
    return end;
}

/* A row at a time from the bottom, so that the players see what happens. It scores nothing. */
static void crumble(Arcade *game)
{
    ArcadeBricks *bricks = &game->bricks;
    uint32_t end = end_of_weak_cells(bricks, game->relief);
    if (end == 0)
        return;
    for (uint32_t cell = (end - 1) / bricks->columns * bricks->columns; cell < end; cell++) {
        if (gives_way(bricks->kinds[cell], game->relief))
            arcade_remove_brick(bricks, cell);
    }
    game->stalled = 0;
}

static void bring_relief(Arcade *game)
{
    bool few_left = arcade_bricks_left(game) * LEVEL_COLUMNS <= FEW_BRICKS * game->width;
    bool has_obstacles = end_of_weak_cells(&game->bricks, ARCADE_RELIEF_OBSTACLES) > 0;
    game->relief = has_obstacles && !few_left ? ARCADE_RELIEF_OBSTACLES : ARCADE_RELIEF_BRICKS;
    game->settled = true;
}

/* A board on which every ball waits for someone who is away must not clear itself. */
static bool has_ball_in_play(const Arcade *game)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].status != ARCADE_BALL_PARKED)
            return true;
    }
    return false;
}

static void count_second(Arcade *game)
{
    game->stalled += game->stalled < UINT8_MAX;
    if (game->stalled > ARCADE_PATIENCE_SECONDS ||
        (game->stalled > ARCADE_WALLED_IN_SECONDS && is_walled_in(&game->bricks)))
        bring_relief(game);
}

void arcade_watch_progress(Arcade *game)
{
    if (game->clock % TICKS_PER_SECOND == 0 && has_ball_in_play(game))
        count_second(game);
    if (game->relief != ARCADE_RELIEF_NONE && game->clock % CRUMBLE_TICKS == 0)
        crumble(game);
}
