#include "common/worlds/breakout/arcade/bricks.h"

#include "common/worlds/breakout/arcade/flight.h"
#include "common/worlds/breakout/arcade/paddle.h"

enum {
    NEIGHBOURS = 8,
};

/* Returns how many there are. */
static uint32_t find_neighbours(const ArcadeBricks *bricks, uint32_t cell,
                                uint32_t neighbours[NEIGHBOURS])
{
    int column = (int)(cell % bricks->columns);
    int row = (int)(cell / bricks->columns);
    uint32_t count = 0;
    for (int y = row - 1; y <= row + 1; y++) {
        for (int x = column - 1; x <= column + 1; x++) {
            bool inside = x >= 0 && x < bricks->columns && y >= 0 && y < bricks->rows;
            if (inside && (x != column || y != row))
                neighbours[count++] = (uint32_t)(y * bricks->columns + x);
        }
    }
    return count;
}

static bool holds_a_ball(const Arcade *game, uint32_t cell)
{
    int column = (int)(cell % game->bricks.columns);
    int row = (int)(cell / game->bricks.columns);
    for (uint32_t i = 0; i < game->ball_count; i++) {
        CellSpan span = arcade_cells_under(game->balls[i].centre);
        if (column >= span.left && column <= span.right && row >= span.top && row <= span.bottom)
            return true;
    }
    return false;
}

static void grow_around(Arcade *game, uint32_t seed)
{
    ArcadeBricks *bricks = &game->bricks;
    uint32_t neighbours[NEIGHBOURS];
    for (uint32_t i = find_neighbours(bricks, seed, neighbours); i-- > 0;) {
        uint32_t cell = neighbours[i];
        if (bricks->kinds[cell] == BRICK_NONE && !holds_a_ball(game, cell)) {
            bricks->kinds[cell] = BRICK_SPROUT;
            bricks->hits[cell] = BRICK_TYPES[BRICK_SPROUT].hits;
        }
    }
}

void arcade_remove_brick(ArcadeBricks *bricks, uint32_t cell)
{
    bricks->hits[cell] = bricks->kinds[cell] = bricks->bonuses[cell] = bricks->marks[cell] = 0;
}

/* Drops a bonus from a cell, unless the list of drops is full. */
static void release_bonus(Arcade *game, uint32_t cell, Bonus bonus)
{
    if (bonus == BONUS_NONE || game->drop_count == ARCADE_MAX_DROPS)
        return;
    /* A drop's id is its cell. A regrown brick may break while that cell's last drop still
     * falls. */
    for (uint32_t i = 0; i < game->drop_count; i++) {
        if (game->drops[i].id == cell)
            return;
    }
    Vec2 centre = arcade_cell_centre(&game->bricks, cell);
    game->drops[game->drop_count++] = (ArcadeDrop){
        cell, (uint8_t)bonus, fixed_from_double(centre.x), fixed_from_double(centre.y)};
}

static Bonus bonus_in(const Arcade *game, uint32_t cell, int player)
{
    const ArcadePaddle *paddle = arcade_paddle_of(game, player);
    Bonus bonus = game->bricks.bonuses[cell];
    bool gilded = bonus == BONUS_NONE && paddle != NULL && arcade_has(paddle, BONUS_GOLD);
    return gilded ? BONUS_POINTS_1000 : bonus;
}

static void destroy(Arcade *game, uint32_t cell, int player, Blow blow)
{
    ArcadeBricks *bricks = &game->bricks;
    uint8_t kind = bricks->kinds[cell];
    world_add_score(game, player, BRICK_TYPES[kind].points);
    release_bonus(game, cell, bonus_in(game, cell, player));
    arcade_remove_brick(bricks, cell);

    if (brick_has(kind, TRAIT_GROWS))
        grow_around(game, cell);
    if (brick_has(kind, TRAIT_EXPLODES) || blow == BLOW_EXPLOSIVE) {
        bricks->kinds[cell] = BRICK_BLAST;
        bricks->marks[cell] = (uint8_t)player;
    }
}

/* Never 0, which marks a brick that is not healing. */
static uint8_t healing_mark(const Arcade *game)
{
    return (uint8_t)(game->clock % ARCADE_HEAL_TICKS + 1);
}

bool arcade_strike(Arcade *game, uint32_t cell, int player, Blow blow)
{
    ArcadeBricks *bricks = &game->bricks;
    uint8_t kind = bricks->kinds[cell];
    if (bricks->hits[cell] == 0 ||
        brick_has(kind, blow == BLOW_ENERGY ? TRAIT_ENERGY_PROOF : TRAIT_OBSTACLE))
        return false;

    game->settled = true;
    if (blow != BLOW_PLAIN || --bricks->hits[cell] == 0) {
        destroy(game, cell, player, blow);
    } else if (brick_has(kind, TRAIT_HEALS)) {
        bricks->marks[cell] = healing_mark(game);
        return false;
    }
    game->stalled = 0;
    return true;
}

/* Tests eight cells at once, because few cells ever have a mark. */
static bool are_unmarked(const uint8_t marks[8])
{
    uint64_t all;
    memory_copy(&all, marks, sizeof all);
    return all == 0;
}

static void heal(Arcade *game)
{
    ArcadeBricks *bricks = &game->bricks;
    uint8_t due = healing_mark(game);
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        while (cell + 8 < bricks->count && are_unmarked(&bricks->marks[cell]))
            cell += 8;
        if (bricks->marks[cell] != due || !brick_has(bricks->kinds[cell], TRAIT_HEALS))
            continue;
        uint8_t whole = BRICK_TYPES[bricks->kinds[cell]].hits;
        bricks->hits[cell] += bricks->hits[cell] < whole;
        if (bricks->hits[cell] == whole)
            bricks->marks[cell] = 0;
    }
}

/* The blasts are listed first, so that any new blasts that they cause wait for the next pass. */
static void spread_blasts(Arcade *game)
{
    ArcadeBricks *bricks = &game->bricks;
    uint16_t blasts[ARCADE_MAX_CELLS];
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        if (bricks->kinds[cell] == BRICK_BLAST)
            blasts[count++] = (uint16_t)cell;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t neighbours[NEIGHBOURS];
        for (uint32_t j = find_neighbours(bricks, blasts[i], neighbours); j-- > 0;)
            arcade_strike(game, neighbours[j], bricks->marks[blasts[i]], BLOW_BLAST);
        arcade_remove_brick(bricks, blasts[i]);
    }
}

void arcade_step_bricks(Arcade *game)
{
    heal(game);
    if (game->clock % ARCADE_BLAST_TICKS == 0)
        spread_blasts(game);
}

uint32_t arcade_bricks_left(const Arcade *game)
{
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < game->bricks.count; cell++)
        count += brick_is_breakable(game->bricks.kinds[cell]);
    return count;
}

bool arcade_is_cleared(const Arcade *game)
{
    for (uint32_t cell = 0; cell < game->bricks.count; cell++) {
        if (brick_is_breakable(game->bricks.kinds[cell]))
            return false;
    }
    return true;
}
