#include "common/worlds/breakout/classic/board.h"

#include "common/random.h"
#include "common/worlds/breakout/classic/ball.h"
#include "common/worlds/breakout/classic/bricks.h"
#include "common/worlds/breakout/classic/paddle.h"

typedef struct BreakoutLevel {
    int lives;
    double paddle_width, speed;
    int rows, columns;
    double height;
} BreakoutLevel;

static const BreakoutLevel LEVELS[BREAKOUT_LEVELS] = {
    {5, 3.5, 1.0, 3, 6, 6},
    {4, 3.0, 1.4, 4, 7, 7},
    {3, 2.5, 1.8, 5, 8, 8},
    {3, 2.0, 2.2, 6, 9, 9},
};

#define MAX_FLOOR_COVERED 0.75
/* A board in play keeps its size until it is this many times too wide or too narrow. */
#define MISFIT 1.4

enum {
    LIVES_PER_PLAYER = 2,
    FIRST_BRICK_STREAM = 256, /* above the balls' random streams */
};

static int rounded(double value)
{
    return (int)(value + 0.5);
}

/*
 * A level scaled for `players`; one player gets it unchanged. The board's sides grow with the
 * square root of their number, so that each has about the same share of its area. `make
 * breakout-tuning` shows what the factors do.
 */
static BreakoutLevel level_for(const Breakout *game, uint32_t players)
{
    BreakoutLevel level = LEVELS[game->level - 1];
    double growth = players > 1 ? scalar_sqrt(players) - 1 : 0;
    int more_columns = rounded(6 * growth);
    level.columns += more_columns;
    level.height += rounded(more_columns / 2.0);
    level.rows += rounded(3 * growth);
    level.speed += 0.1 * growth;
    /* Even all the paddles side by side leave gaps. */
    double width = level.paddle_width / (1 + 0.4 * growth);
    width = scalar_min(width, MAX_FLOOR_COVERED * level.columns / scalar_max(players, 1));
    /* Rounded to eighths. A paddle that follows a pointer then has positions that are cheap to
     * send. */
    level.paddle_width = rounded(8 * width) / 8.0;
    level.lives += LIVES_PER_PLAYER * (players > 1 ? (int)players - 1 : 0);
    return level;
}

double breakout_paddle_width(const Breakout *game)
{
    return game->paddle_count > 0 ? game->paddles[0].width : level_for(game, 1).paddle_width;
}

static uint32_t brick_draw(const Breakout *game, uint32_t n, uint32_t bound)
{
    return (uint32_t)(bound * random_draw(game->base.seed, FIRST_BRICK_STREAM + game->board, n));
}

/* Hundreds of random bricks look like noise, so a shared board has bands that spread from a point
 * on its middle line: chevrons from the top or the bottom, and diamonds from between. */
static uint32_t pattern_at(const Breakout *game, uint32_t index)
{
    const BreakoutBricks *bricks = &game->bricks;
    uint32_t row = index / bricks->columns;
    double across = scalar_abs(index % bricks->columns - (bricks->columns - 1) / 2.0);
    double down = scalar_abs(row - brick_draw(game, 0, 3) * (bricks->rows - 1) / 2.0);
    uint32_t band = (uint32_t)(across + down) / (bricks->rows < 6 ? 1 : 2);
    return (band + brick_draw(game, 1, 3)) % 3;
}

static void lay_bricks(Breakout *game, BreakoutLevel level)
{
    BreakoutBricks *bricks = &game->bricks;
    bricks->rows = (uint8_t)level.rows;
    bricks->columns = (uint8_t)level.columns;
    bricks->count = (uint32_t)(level.rows * level.columns);
    bricks->top = (2 * level.height - level.rows) / 6;
    bool shared = game->paddle_count > 1;
    if (shared)
        bricks->top /= 2;

    for (uint32_t i = 0; i < bricks->count; i++)
        bricks->hits[i] = (uint8_t)(1 + (shared ? pattern_at(game, i) : brick_draw(game, i, 3)));
    breakout_plan_homing(game);
}

static double bricks_bottom(const Breakout *game)
{
    return breakout_row_top(&game->bricks, game->bricks.rows);
}

/* Where a ball is in the open space under the bricks, from (0, 0) to (1, 1). */
static Vec2 share_of_space(const Breakout *game, Vec2 centre)
{
    double depth = scalar_max(game->height - bricks_bottom(game), 1);
    return vec2(centre.x / game->width, (centre.y - bricks_bottom(game)) / depth);
}

static Vec2 place_in_space(const Breakout *game, Vec2 share)
{
    const double margin = 1.05 * BREAKOUT_BALL_RADIUS;
    double top = bricks_bottom(game);
    return vec2(
        scalar_clamp(share.x * game->width, margin, game->width - margin),
        scalar_clamp(scalar_lerp(top, game->height, share.y), top + margin, game->height - margin));
}

/* Paddles and balls keep their places in proportion. */
static void resize(Breakout *game)
{
    Vec2 shares[BREAKOUT_MAX_BALLS] = {0};
    for (uint32_t i = 0; i < game->ball_count; i++)
        shares[i] = share_of_space(game, game->balls[i].centre);

    BreakoutLevel level = level_for(game, game->paddle_count);
    double old_width = game->width;
    game->width = level.columns;
    game->height = level.height;
    game->speed = level.speed;
    lay_bricks(game, level);

    for (uint32_t i = 0; i < game->paddle_count; i++) {
        BreakoutPaddle *paddle = &game->paddles[i];
        double centre = breakout_paddle_centre(paddle) * game->width / old_width;
        paddle->width = level.paddle_width;
        breakout_place_paddle(game, paddle, centre);
    }
    for (uint32_t i = 0; i < game->ball_count; i++)
        game->balls[i].centre = place_in_space(game, shares[i]);
}

void breakout_deal_board(Breakout *game)
{
    game->board++;
    game->settled = false;
    game->crew = (uint8_t)game->paddle_count;
    game->lives = (uint8_t)level_for(game, game->crew).lives;
    resize(game);
    breakout_spread_paddles(game);
    for (uint32_t i = game->ball_count; i-- > 0;) {
        if (game->balls[i].owner == BREAKOUT_NOBODY)
            ARRAY_REMOVE(game->balls, game->ball_count, i);
        else
            breakout_serve(game, &game->balls[i], 0);
    }
}

/* After the first hit `crew` never shrinks, so leaving and rejoining earns no lives. */
static void recount_lives(Breakout *game)
{
    if (breakout_shows_result(game) || (game->settled && game->paddle_count <= game->crew))
        return;
    int more = level_for(game, game->paddle_count).lives - level_for(game, game->crew).lives;
    game->lives = (uint8_t)scalar_clamp(game->lives + more, 1, UINT8_MAX);
    game->crew = (uint8_t)game->paddle_count;
}

void breakout_fit_board(Breakout *game)
{
    recount_lives(game);
    if (game->settled)
        return;
    resize(game);
    if (game->phase == BREAKOUT_WAITING || game->phase == BREAKOUT_COUNTDOWN)
        breakout_spread_paddles(game);
    breakout_carry_balls(game);
}

static uint32_t hits_left(const BreakoutBricks *bricks)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < bricks->count; i++)
        hits += bricks->hits[i];
    return hits;
}

/* Breaks the same share of the new board as of the old one, from the bottom up. */
static void resize_in_play(Breakout *game)
{
    BreakoutBricks *bricks = &game->bricks;
    double share = (double)hits_left(bricks) / bricks->count;
    game->board++;
    resize(game);
    uint32_t hits = hits_left(bricks);
    for (uint32_t i = bricks->count - 1; i > 0 && hits > share * bricks->count; i--) {
        hits -= bricks->hits[i];
        bricks->hits[i] = 0;
    }
    breakout_carry_balls(game);
    if (game->phase == BREAKOUT_PLAYING)
        breakout_enter(game, BREAKOUT_COUNTDOWN);
}

void breakout_refit(void *state, Bytes content)
{
    (void)content;
    Breakout *game = state;
    if (!game->settled || game->paddle_count == 0 || breakout_shows_result(game))
        return;
    breakout_take_back_lives(&game->lives, &game->crew, game->paddle_count, LIVES_PER_PLAYER);
    double ratio = level_for(game, game->paddle_count).columns / game->width;
    if (ratio >= MISFIT || ratio <= 1 / MISFIT)
        resize_in_play(game);
}
