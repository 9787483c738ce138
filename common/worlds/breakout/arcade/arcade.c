/* The order of events in a game of arcade, and within each tick. */
#include "common/worlds/breakout/arcade/arcade.h"

#include "common/worlds/breakout/arcade/ball.h"
#include "common/worlds/breakout/arcade/board.h"
#include "common/worlds/breakout/arcade/bonus.h"
#include "common/worlds/breakout/arcade/bot.h"
#include "common/worlds/breakout/arcade/bricks.h"
#include "common/worlds/breakout/arcade/dead_end.h"
#include "common/worlds/breakout/arcade/fields.h"
#include "common/worlds/breakout/arcade/gun.h"
#include "common/worlds/breakout/arcade/paddle.h"

_Static_assert(sizeof(Arcade) <= MAX_STATE_SIZE, "the state must fit an AnyState");

static void begin_next_level(Arcade *game, Bytes content)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->paddles[i].banked = game->base.players[i].score;
    game->retries = 0;
    arcade_deal_level(game, content, game->level + 1);
}

/* The failed attempt's points are removed. Otherwise failing would be a way to a high score. */
static void begin_level_again(Arcade *game, Bytes content)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->base.players[i].score = game->paddles[i].banked;
    game->retries += game->retries < UINT8_MAX;
    arcade_deal_level(game, content, game->level);
}

static void begin_new_game(Arcade *game, Bytes content)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->base.players[i].score = game->paddles[i].banked = 0;
    game->lives = game->retries = 0;
    arcade_deal_level(game, content, 1);
}

static void advance_phase(Arcade *game, Bytes content)
{
    BreakoutPhase next = breakout_next_phase(game, game->phase, arcade_phase_age(game));
    /* A predicting client has no levels, so it waits for the server to start the next one. */
    if (next == game->phase || (breakout_phase_is_result(game->phase) && content.size == 0))
        return;
    if (game->phase == BREAKOUT_CLEARED)
        begin_next_level(game, content);
    else if (game->phase == BREAKOUT_FAILED)
        begin_level_again(game, content);
    else if (game->phase == BREAKOUT_WON)
        begin_new_game(game, content);
    arcade_enter(game, next);
}

static void play(Arcade *game)
{
    game->clock++;
    arcade_end_effects(game);
    arcade_step_bricks(game);
    arcade_move_paddles(game);
    arcade_step_balls(game);
    arcade_step_guns(game);
    arcade_step_drops(game);
    arcade_watch_progress(game);

    if (arcade_is_cleared(game))
        arcade_enter(game, game->level < game->levels ? BREAKOUT_CLEARED : BREAKOUT_WON);
    else if (game->lives == 0)
        arcade_enter(game, BREAKOUT_FAILED);
    if (game->phase != BREAKOUT_PLAYING)
        arcade_clear_the_air(game);
}

static void step(void *state, Bytes content)
{
    Arcade *game = state;
    if (breakout_present_count(game) == 0) {
        if (game->phase != BREAKOUT_WAITING && !breakout_phase_is_result(game->phase))
            arcade_enter(game, BREAKOUT_WAITING);
        return;
    }
    advance_phase(game, content);
    if (game->phase == BREAKOUT_PLAYING) {
        play(game);
    } else if (game->phase != BREAKOUT_PAUSED) {
        arcade_move_paddles(game);
        arcade_carry_balls(game);
    }
    for (uint32_t i = 0; i < game->paddle_count; i++)
        game->paddles[i].launching = game->base.players[i].input.launch;
}

static void start(void *state, Bytes content)
{
    arcade_deal_level(state, content, 1);
}

static void join(void *state, int player)
{
    arcade_add_paddle(state, player);
    arcade_add_ball(state, player);
    arcade_fit_board(state);
}

static void leave(void *state, int player)
{
    arcade_remove_balls(state, player);
    arcade_remove_paddle(state, player);
    arcade_fit_board(state);
}

static void resume(void *state)
{
    Arcade *game = state;
    if (!breakout_phase_is_result(game->phase))
        arcade_enter(game, BREAKOUT_WAITING);
}

static Outcome outcome(const void *state)
{
    const Arcade *game = state;
    return breakout_outcome(game->phase, game->level);
}

const World ARCADE_WORLD = {
    .name = "breakout",
    .mode = "arcade",
    .rules = 1,
    .state_size = sizeof(Arcade),
    .fields = ARCADE_FIELDS,
    .start = start,
    .step = step,
    .bot = arcade_bot,
    .join = join,
    .leave = leave,
    .check = arcade_check,
    .adopt = arcade_adopt,
    .resume = resume,
    .refit = arcade_refit,
    .outcome = outcome,
    .pausable = true,
    .default_content = level_set_built_in,
    .content = &LBREAKOUT2_LEVELS,
};
