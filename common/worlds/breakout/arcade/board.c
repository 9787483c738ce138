#include "common/worlds/breakout/arcade/board.h"

#include "common/worlds/breakout/arcade/ball.h"
#include "common/worlds/breakout/arcade/bonus.h"
#include "common/worlds/breakout/arcade/paddle.h"

typedef struct BoardSize {
    uint8_t most_players;
    double height; /* a wider board leaves more time to get to the ball */
    double speed;  /* at the start of a level */
} BoardSize;

/* Indexed by the number of copies of the level, minus one. */
static const BoardSize SIZES[ARCADE_MAX_COPIES] = {
    {3, 13, 1.5},
    {8, 15, 1.625},
    {MAX_PLAYERS, 17, 1.75},
};

enum {
    FIRST_LIVES = 5,
    LIVES_PER_PLAYER = 2,
    LIVES_PER_RETRY = 3,
};

static uint32_t copies_for(uint32_t players)
{
    uint32_t copies = 1;
    while (SIZES[copies - 1].most_players < players)
        copies++;
    return copies;
}

static int lives_for(uint32_t players)
{
    return FIRST_LIVES + LIVES_PER_PLAYER * (players > 1 ? (int)players - 1 : 0);
}

/* Every other copy is mirrored, so that what touches a side wall meets its own reflection. */
static void lay_out(Arcade *game, const Level *level)
{
    uint32_t copies = copies_for(game->paddle_count);
    ArcadeBricks *bricks = &game->bricks;
    memory_clear(bricks, sizeof *bricks);
    bricks->columns = (uint8_t)(copies * LEVEL_COLUMNS);
    bricks->rows = LEVEL_ROWS;
    bricks->count = copies * LEVEL_CELLS;
    bricks->kind_count = bricks->bonus_count = bricks->mark_count = bricks->count;

    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        uint32_t column = cell % bricks->columns % (2 * LEVEL_COLUMNS);
        if (column >= LEVEL_COLUMNS)
            column = 2 * LEVEL_COLUMNS - 1 - column;
        uint32_t source = cell / bricks->columns * LEVEL_COLUMNS + column;
        bricks->kinds[cell] = level->bricks[source];
        bricks->hits[cell] = BRICK_TYPES[level->bricks[source]].hits;
        bricks->bonuses[cell] = level->bonuses[source];
    }

    game->width = bricks->columns;
    game->height = SIZES[copies - 1].height;
    game->speed = SIZES[copies - 1].speed;
    arcade_clear_the_air(game);
    arcade_spread_paddles(game);
    arcade_serve_anew(game);
}

/* Returns the level's place in the set, or 0 if there is none. */
static uint32_t find_level(Bytes content, uint32_t first, Level *level)
{
    Bytes rest = level_set_skip(level_set_open(content), first - 1);
    for (uint32_t number = first; level_set_take(&rest, level); number++) {
        if (level_breakable(level) > 0)
            return number;
    }
    return 0;
}

static uint32_t find_last_level(Bytes content)
{
    uint32_t last = 0;
    Bytes rest = level_set_open(content);
    Level level;
    for (uint32_t number = 1; level_set_take(&rest, &level); number++) {
        if (level_breakable(&level) > 0)
            last = number;
    }
    return last;
}

static void choose_level(Arcade *game, Bytes content, uint32_t number, Level *level)
{
    if (find_level(content, 1, level) == 0)
        content = level_set_built_in();
    game->level = number > 1 ? find_level(content, number, level) : 0;
    if (game->level == 0) {
        game->level = find_level(content, 1, level);
        game->levels = find_last_level(content);
    }
}

static uint32_t keep_text(char *to, const char *text)
{
    size_t size = string_length(text);
    memory_copy(to, text, size);
    return (uint32_t)size;
}

void arcade_deal_level(Arcade *game, Bytes content, uint32_t number)
{
    Level level;
    choose_level(game, content, number, &level);
    game->name_size = keep_text(game->name, level.name);
    game->author_size = keep_text(game->author, level.author);

    game->board++;
    game->clock = 0;
    game->settled = false;
    game->stalled = 0;
    game->relief = ARCADE_RELIEF_NONE;
    /* Extra lives are kept, and lost ones are restored. Each retry gives more, so that players do
     * not get stuck on a level that is too hard. */
    game->crew = (uint8_t)game->paddle_count;
    int lives = lives_for(game->crew) + LIVES_PER_RETRY * game->retries;
    game->lives = (uint8_t)scalar_clamp(lives, game->lives, UINT8_MAX);
    lay_out(game, &level);
}

/* After the first hit `crew` never shrinks, so leaving and rejoining earns no lives. */
static void recount_lives(Arcade *game)
{
    if (game->settled && game->paddle_count <= game->crew)
        return;
    int lives = game->lives + lives_for(game->paddle_count) - lives_for(game->crew);
    game->lives = (uint8_t)scalar_clamp(lives, 1, UINT8_MAX);
    game->crew = (uint8_t)game->paddle_count;
}

/* What is left of one copy of the level. Until a brick is hit that is the level itself, so resizing
 * needs no content. */
static Level copy_of_level(const ArcadeBricks *bricks, uint32_t copy)
{
    Level level = {0};
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        uint32_t column = cell % bricks->columns;
        if (column / LEVEL_COLUMNS != copy)
            continue;
        column %= LEVEL_COLUMNS;
        uint32_t place = cell / bricks->columns * LEVEL_COLUMNS +
                         (copy % 2 ? LEVEL_COLUMNS - 1 - column : column);
        level.bricks[place] = bricks->kinds[cell];
        level.bonuses[place] = bricks->bonuses[cell];
    }
    return level;
}

static void lay_out_again(Arcade *game, uint32_t copy)
{
    Level level = copy_of_level(&game->bricks, copy);
    lay_out(game, &level);
}

void arcade_fit_board(Arcade *game)
{
    if (breakout_phase_is_result(game->phase))
        return;
    recount_lives(game);
    if (game->settled)
        return;
    if (copies_for(game->paddle_count) * LEVEL_COLUMNS != game->bricks.columns)
        lay_out_again(game, 0);
    else if (game->phase == BREAKOUT_WAITING || game->phase == BREAKOUT_COUNTDOWN)
        arcade_spread_paddles(game);
    arcade_carry_balls(game);
}

/* The copy of the level that is nearest to being cleared, among those with bricks left. */
static uint32_t copy_to_keep(const ArcadeBricks *bricks)
{
    uint32_t best = 0, fewest = UINT32_MAX;
    for (uint32_t copy = 0; copy < bricks->columns / LEVEL_COLUMNS; copy++) {
        Level level = copy_of_level(bricks, copy);
        uint32_t left = level_breakable(&level);
        if (left > 0 && left < fewest) {
            best = copy;
            fewest = left;
        }
    }
    return best;
}

void arcade_refit(void *state, Bytes content)
{
    (void)content;
    Arcade *game = state;
    uint32_t players = game->paddle_count;
    if (!game->settled || players == 0)
        return;
    breakout_take_back_lives(&game->lives, &game->crew, players, LIVES_PER_PLAYER);
    /* The board shrinks only with a seat to spare, so that one player who keeps leaving and
     * rejoining resizes it only once. */
    uint32_t copies = game->bricks.columns / LEVEL_COLUMNS;
    bool misfit =
        copies_for(players) > copies || (players < MAX_PLAYERS && copies_for(players + 1) < copies);
    if (!misfit || breakout_phase_is_result(game->phase))
        return;
    arcade_clear_the_air(game);
    game->board++;
    lay_out_again(game, copy_to_keep(&game->bricks));
    if (game->phase == BREAKOUT_PLAYING)
        arcade_enter(game, BREAKOUT_COUNTDOWN);
}

void arcade_clear_the_air(Arcade *game)
{
    game->drop_count = game->shot_count = 0;
    for (uint32_t cell = 0; cell < game->bricks.count; cell++) {
        if (game->bricks.kinds[cell] == BRICK_BLAST)
            game->bricks.kinds[cell] = game->bricks.marks[cell] = 0;
    }
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        arcade_reset_effects(game, &game->paddles[i]);
        game->paddles[i].caught = BONUS_NONE;
    }
}
