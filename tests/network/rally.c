#include "tests/network/rally.h"

#include "common/worlds/breakout/arcade/arcade.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/classic/breakout.h"

static void read_classic(const void *state, Rally *rally)
{
    const Breakout *game = state;
    rally->board = game->board;
    rally->width = game->width;
    rally->radius = BREAKOUT_BALL_RADIUS;
    rally->key_step = rally->pointer_step = breakout_tick_distance(game);
    rally->line = breakout_paddle_top(game) - BREAKOUT_BALL_RADIUS;
    rally->floor = game->height - BREAKOUT_BALL_RADIUS;
    memory_clear(rally->paddles, sizeof rally->paddles);
    for (const BreakoutPaddle *p = game->paddles; p < game->paddles + game->paddle_count; p++)
        rally->paddles[p->player] = (RallyPaddle){p->x, p->width};
    rally->ball_count = 0;
    for (const BreakoutBall *b = game->balls; b < game->balls + game->ball_count; b++)
        rally->balls[rally->ball_count++] =
            (RallyBall){b->id,     b->serves,   b->hitter, b->status == BREAKOUT_BALL_FLYING,
                        b->centre, b->direction};
}

static void place_classic(void *state, int player, double left)
{
    Breakout *game = state;
    game->paddles[world_player(game, player) - game->base.players].x = left;
}

static void read_arcade(const void *state, Rally *rally)
{
    const Arcade *game = state;
    rally->board = game->board;
    rally->width = game->width;
    rally->radius = ARCADE_BALL_RADIUS;
    rally->key_step = ARCADE_KEY_REACH;
    rally->pointer_step = ARCADE_POINTER_REACH;
    rally->line = arcade_paddle_top(game) - ARCADE_BALL_RADIUS;
    rally->floor = arcade_paddle_top(game) + ARCADE_PADDLE_HEIGHT;
    memory_clear(rally->paddles, sizeof rally->paddles);
    for (const ArcadePaddle *p = game->paddles; p < game->paddles + game->paddle_count; p++)
        rally->paddles[p->player] = (RallyPaddle){p->x, p->width};
    rally->ball_count = 0;
    for (const ArcadeBall *b = game->balls; b < game->balls + game->ball_count; b++)
        rally->balls[rally->ball_count++] = (RallyBall){
            b->id, b->serves, b->hitter, b->status == ARCADE_BALL_FLYING, b->centre, b->direction};
}

static void place_arcade(void *state, int player, double left)
{
    Arcade *game = state;
    game->paddles[world_player(game, player) - game->base.players].x = left;
}

const RallyMode CLASSIC_RALLY = {&BREAKOUT_WORLD, read_classic, place_classic};
const RallyMode ARCADE_RALLY = {&ARCADE_WORLD, read_arcade, place_arcade};

static const RallyBall *find_ball(const Rally *rally, uint8_t id)
{
    for (uint32_t i = 0; i < rally->ball_count; i++) {
        if (rally->balls[i].id == id)
            return &rally->balls[i];
    }
    return NULL;
}

double rally_gap(const Rally *rally, RallyPaddle paddle, double x)
{
    return scalar_abs(paddle.left + paddle.width / 2 - x) - paddle.width / 2 - rally->radius;
}

int rally_keeper(const Rally *rally, double x)
{
    int players = 0;
    for (int player = 0; player < MAX_PLAYERS; player++)
        players += rally->paddles[player].width > 0;
    return (int)scalar_clamp(x / rally->width * players, 0, players - 1);
}

/* Where a falling ball came down to the paddles. */
static double crossing_x(const Rally *rally, const RallyBall *ball)
{
    return ball->centre.x - (ball->centre.y - rally->line) * ball->direction.x / ball->direction.y;
}

Touch rally_touch(const Rally *before, const Rally *after, uint8_t ball_id)
{
    const double within_a_step = 0.5;
    const RallyBall *was = find_ball(before, ball_id);
    const RallyBall *ball = find_ball(after, ball_id);
    if (was == NULL || before->board != after->board || !was->flying || was->direction.y <= 0 ||
        was->centre.y < before->line - within_a_step)
        return (Touch){TOUCH_NONE, -1};
    if (ball == NULL || ball->serves != was->serves)
        return (Touch){TOUCH_LOSS, rally_keeper(before, crossing_x(before, was))};

    /* In arcade a floor can turn it round too. */
    bool returned = (ball->direction.y < 0 || !ball->flying) && ball->hitter >= 0 &&
                    rally_gap(after, after->paddles[ball->hitter], was->centre.x) < within_a_step;
    return returned ? (Touch){TOUCH_HIT, ball->hitter} : (Touch){TOUCH_NONE, -1};
}
