/* The order of events in a game of classic Breakout, and within each tick. */
#include "common/worlds/breakout/classic/breakout.h"

#include "common/sentence.h"
#include "common/worlds/breakout/classic/ball.h"
#include "common/worlds/breakout/classic/board.h"
#include "common/worlds/breakout/classic/bot.h"
#include "common/worlds/breakout/classic/fields.h"
#include "common/worlds/breakout/classic/paddle.h"

_Static_assert(sizeof(Breakout) <= MAX_STATE_SIZE, "the state must fit an AnyState");

enum {
    STAGGER_TICKS = 12,
};

/* Held balls leave one after another, or they would all come back at once. */
static void begin_play(Breakout *game, uint32_t wait_ticks)
{
    breakout_enter(game, BREAKOUT_PLAYING);
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].status == BREAKOUT_BALL_HELD) {
            game->balls[i].launch_tick = game->base.tick + wait_ticks;
            wait_ticks += STAGGER_TICKS;
        }
    }
}

static void begin_level(Breakout *game, int level)
{
    game->level = (uint8_t)level;
    breakout_deal_board(game);
    breakout_enter(game, BREAKOUT_COUNTDOWN);
}

static void begin_next_level(Breakout *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->paddles[i].banked = game->base.players[i].score;
    begin_level(game, game->level % BREAKOUT_LEVELS + 1);
}

/* The failed attempt's points are removed. Otherwise failing would be a way to a high score. */
static void begin_level_again(Breakout *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->base.players[i].score = game->paddles[i].banked;
    begin_level(game, game->level);
}

static void begin_new_game(Breakout *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->base.players[i].score = game->paddles[i].banked = 0;
    begin_level(game, 1);
}

static void advance_phase(Breakout *game)
{
    BreakoutPhase next = breakout_next_phase(game, game->phase, breakout_phase_age(game));
    if (next == game->phase)
        return;
    if (next == BREAKOUT_PLAYING)
        begin_play(game, game->phase == BREAKOUT_PAUSED ? BREAKOUT_SERVE_TICKS : 0);
    else if (game->phase == BREAKOUT_CLEARED)
        begin_next_level(game);
    else if (game->phase == BREAKOUT_FAILED)
        begin_level_again(game);
    else if (game->phase == BREAKOUT_WON)
        begin_new_game(game);
    else
        breakout_enter(game, next);
}

/* In a scenario with no players, the balls still move. */
static bool is_deserted(const Breakout *game)
{
    return breakout_present_count(game) == 0 && (game->paddle_count > 0 || game->ball_count == 0);
}

static void step(void *state, Bytes content)
{
    (void)content;
    Breakout *game = state;
    if (is_deserted(game)) {
        if (game->phase != BREAKOUT_WAITING && !breakout_shows_result(game))
            breakout_enter(game, BREAKOUT_WAITING);
        return;
    }
    advance_phase(game);
    if (game->phase == BREAKOUT_PAUSED)
        return;
    breakout_move_paddles(game);
    if (game->phase == BREAKOUT_PLAYING)
        breakout_step_balls(game);
    else
        breakout_carry_balls(game);
}

static void start(void *state, Bytes content)
{
    (void)content;
    Breakout *game = state;
    game->level = 1;
    breakout_deal_board(game);
}

static void join(void *state, int player)
{
    Breakout *game = state;
    breakout_add_paddle(game, player, breakout_paddle_width(game));
    breakout_add_ball(game, player, BREAKOUT_COUNTDOWN_TICKS);
    breakout_fit_board(game);
}

static void leave(void *state, int player)
{
    breakout_remove_balls(state, player);
    breakout_remove_paddle(state, player);
    breakout_fit_board(state);
}

static void resume(void *state)
{
    if (!breakout_shows_result(state))
        breakout_enter(state, BREAKOUT_WAITING);
}

static Outcome outcome(const void *state)
{
    const Breakout *game = state;
    return breakout_outcome(game->phase, game->level);
}

const World BREAKOUT_WORLD = {
    .name = "breakout",
    .mode = N_("classic"),
    .rules = 1,
    .state_size = sizeof(Breakout),
    .fields = BREAKOUT_FIELDS,
    .start = start,
    .step = step,
    .bot = breakout_bot,
    .join = join,
    .leave = leave,
    .check = breakout_check,
    .adopt = breakout_adopt,
    .resume = resume,
    .refit = breakout_refit,
    .outcome = outcome,
    .pausable = true,
};
