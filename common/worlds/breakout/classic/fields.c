#include "common/worlds/breakout/classic/fields.h"

#include "common/worlds/breakout/classic/ball.h"
#include "common/worlds/breakout/classic/bricks.h"
#include "common/worlds/breakout/classic/paddle.h"

enum {
    MAX_SIDE = 255,
    LAST_PLAYER = MAX_PLAYERS - 1,
};

static const char *const STATUSES[] = {"flying", "held", "parked", NULL};
static const char *const SURFACES[] = {"nothing", "wall", "paddle", "brick", "floor", NULL};

static const Field BRICK_FIELDS[] = {
    NUMBER_FIELD("top", BreakoutBricks, top, .max = MAX_SIDE),
    NUMBER_FIELD("columns", BreakoutBricks, columns),
    NUMBER_FIELD("rows", BreakoutBricks, rows),
    BYTES_FIELD("hits", BreakoutBricks, hits, count),
    END_OF_FIELDS,
};

static const Field PADDLE_FIELDS[] = {
    NUMBER_FIELD("player", BreakoutPaddle, player, .max = LAST_PLAYER),
    NUMBER_FIELD("x", BreakoutPaddle, x, .max = MAX_SIDE, .guess = GUESS_LINE),
    NUMBER_FIELD("width", BreakoutPaddle, width, .max = MAX_SIDE, .initial = 3.5),
    NUMBER_FIELD("banked", BreakoutPaddle, banked),
    END_OF_FIELDS,
};

static const Field BALL_FIELDS[] = {
    NUMBER_FIELD("id", BreakoutBall, id),
    NUMBER_FIELD("x", BreakoutBall, centre.x, .max = MAX_SIDE, .guess = GUESS_LINE, .initial = 0.5),
    NUMBER_FIELD("y", BreakoutBall, centre.y, .max = MAX_SIDE, .guess = GUESS_LINE, .initial = 0.5),
    NUMBER_FIELD("dx", BreakoutBall, direction.x, .min = -1, .max = 1),
    NUMBER_FIELD("dy", BreakoutBall, direction.y, .min = -1, .max = 1, .initial = -1),
    NUMBER_FIELD("draws", BreakoutBall, draws),
    ENUM_FIELD("met", BreakoutBall, met, SURFACES),
    NUMBER_FIELD("hitter", BreakoutBall, hitter, .min = -1, .max = LAST_PLAYER, .initial = -1),
    NUMBER_FIELD("owner", BreakoutBall, owner, .min = -1, .max = LAST_PLAYER, .initial = -1),
    ENUM_FIELD("status", BreakoutBall, status, STATUSES),
    NUMBER_FIELD("serves", BreakoutBall, serves, .news = true),
    NUMBER_FIELD("launch_tick", BreakoutBall, launch_tick),
    END_OF_FIELDS,
};

const Field BREAKOUT_FIELDS[] = {
    WORLD_BASE_FIELDS,
    LIST_FIELD("paddles", Breakout, paddles, paddle_count, PADDLE_FIELDS),
    LIST_FIELD("balls", Breakout, balls, ball_count, BALL_FIELDS),
    OBJECT_FIELD("bricks", Breakout, bricks, BRICK_FIELDS),
    NUMBER_FIELD("lives", Breakout, lives, .news = true),
    ENUM_FIELD("phase", Breakout, phase, BREAKOUT_PHASE_NAMES, .news = true),
    NUMBER_FIELD("phase_tick", Breakout, phase_tick),
    NUMBER_FIELD("level", Breakout, level, .min = 1, .max = BREAKOUT_LEVELS, .initial = 1),
    NUMBER_FIELD("width", Breakout, width, .min = 1, .max = MAX_SIDE, .initial = 6),
    NUMBER_FIELD("height", Breakout, height, .min = 1, .max = MAX_SIDE, .initial = 6),
    NUMBER_FIELD("speed", Breakout, speed, .max = 100, .initial = 1),
    NUMBER_FIELD("board", Breakout, board, .news = true),
    NUMBER_FIELD("crew", Breakout, crew, .max = MAX_PLAYERS),
    NUMBER_FIELD("settled", Breakout, settled),
    NUMBER_FIELD("homing", Breakout, homing),
    NUMBER_FIELD("homing_at", Breakout, homing_at, .max = BREAKOUT_MAX_BRICKS),
    END_OF_FIELDS,
};

static const char *check_paddles(const Breakout *game)
{
    const double rounding = 1e-9;
    if (game->paddle_count != game->base.player_count)
        return "paddles: each player must have one, in order of number";
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        const BreakoutPaddle *paddle = &game->paddles[i];
        if (paddle->player != game->base.players[i].player)
            return "paddles: each player must have one, in order of number";
        if (paddle->width > game->width || paddle->x + paddle->width > game->width + rounding)
            return "paddles: each must lie within the board's width";
    }
    return NULL;
}

static bool is_unit(Vec2 direction)
{
    return scalar_abs(vec2_dot(direction, direction) - 1) < 0.01;
}

static const char *check_ball(const Breakout *game, const BreakoutBall *ball)
{
    if (ball->centre.x > game->width || ball->centre.y > game->height)
        return "balls: each must lie within the board";
    if (!is_unit(ball->direction))
        return "balls: dx and dy must make a direction of length 1";
    bool needs_owner = ball->owner != BREAKOUT_NOBODY || ball->status != BREAKOUT_BALL_FLYING;
    if (needs_owner && world_player(game, ball->owner) == NULL)
        return "balls: an owner must be a player";
    return NULL;
}

const char *breakout_check(const void *state)
{
    const Breakout *game = state;
    if (game->bricks.count != (uint32_t)game->bricks.rows * game->bricks.columns)
        return "bricks.hits: there must be rows times columns of them";
    const char *fault = check_paddles(game);
    for (uint32_t i = 0; i < game->ball_count && fault == NULL; i++) {
        if (i > 0 && game->balls[i].id <= game->balls[i - 1].id)
            return "balls: each id must appear once, in order";
        fault = check_ball(game, &game->balls[i]);
    }
    return fault;
}

static void adopt_ball(Breakout *game, BreakoutBall *ball)
{
    if (ball->owner == BREAKOUT_NOBODY && game->paddle_count > 0)
        ball->owner =
            (int8_t)(breakout_paddle_of(game, ball->id) ? ball->id : game->paddles[0].player);
    if (ball->hitter == BREAKOUT_NOBODY)
        ball->hitter = ball->owner;
    if (!is_unit(ball->direction))
        ball->direction = vec2_unit(ball->direction);
    if (ball->status != BREAKOUT_BALL_FLYING && breakout_paddle_of(game, ball->owner) != NULL)
        breakout_launch(game, ball);
}

static void sort_balls(Breakout *game)
{
    for (uint32_t sorted = 1; sorted < game->ball_count; sorted++) {
        BreakoutBall ball = game->balls[sorted];
        uint32_t place = sorted;
        for (; place > 0 && game->balls[place - 1].id > ball.id; place--)
            game->balls[place] = game->balls[place - 1];
        game->balls[place] = ball;
    }
}

void breakout_adopt(void *state)
{
    Breakout *game = state;
    sort_balls(game);
    for (uint32_t i = 0; i < game->ball_count; i++)
        adopt_ball(game, &game->balls[i]);
    game->settled = true;
    breakout_plan_homing(game);
    breakout_enter(game, BREAKOUT_PLAYING);
}
