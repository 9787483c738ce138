/* The order of events in a game of Ring, and within each tick. */
#include "common/worlds/breakout/ring/ring.h"

#include "common/sentence.h"
#include "common/worlds/breakout/ring/ball.h"
#include "common/worlds/breakout/ring/bot.h"
#include "common/worlds/breakout/ring/bricks.h"
#include "common/worlds/breakout/ring/fields.h"
#include "common/worlds/breakout/ring/rim.h"

_Static_assert(sizeof(Ring) <= MAX_STATE_SIZE, "the state must fit an AnyState");

static void start(void *state, Bytes content)
{
    (void)content;
    ring_reset_bricks(state);
}

static void step(void *state, Bytes content)
{
    (void)content;
    Ring *game = state;
    ring_move_paddles(game);
    if (!world_in_play(game) || game->guard_count == 0)
        return;
    game->clock++;
    ring_grow_bricks(game);
    ring_step_balls(game);
    ring_serve(game);
}

/* The smallest board that has room for everyone. The balls move with its rim. */
static void fit_board(Ring *game)
{
    uint8_t size = 0;
    while (RING_BOARDS[size].players < game->guard_count)
        size++;
    if (size == game->size)
        return;
    int from = ring_board(game)->radius;
    int to = RING_BOARDS[size].radius;
    for (uint32_t i = game->ball_count; i-- > 0;) {
        RingBall *ball = &game->balls[i];
        ball->x = ball->x * to / from;
        ball->y = ball->y * to / from;
        if (ball->out)
            ARRAY_REMOVE(game->balls, game->ball_count, i);
    }
    game->size = size;
    ring_reset_bricks(game);
}

static void join(void *state, int player)
{
    Ring *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_INSERT(game->guards, game->guard_count, index);
    game->guards[index] = (RingGuard){.player = (uint8_t)player};
    fit_board(game);
    ring_share_rim(game);
}

static void leave(void *state, int player)
{
    Ring *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_REMOVE(game->guards, game->guard_count, index);
    for (RingBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        if (ball->hitter == player)
            ball->hitter = RING_NOBODY;
    }
    fit_board(game);
    ring_share_rim(game);
}

static uint8_t count_saves(const void *state, int player)
{
    return ring_guard_of(state, player)->saves;
}

static uint8_t count_goals(const void *state, int player)
{
    return ring_guard_of(state, player)->goals;
}

const World RING_WORLD = {
    .name = "breakout",
    .mode = "ring",
    .rules = 2,
    .state_size = sizeof(Ring),
    .fields = RING_FIELDS,
    .start = start,
    .step = step,
    .bot = ring_bot,
    .join = join,
    .leave = leave,
    .check = ring_check,
    .min_players = 2,
    .max_players = MAX_SEATS,
    .crowd_players = 24,
    .seconds = 90,
    .max_teams = MAX_TEAMS,
    .tallies = {{"saves", N_("Most saves"), count_saves}, {"goals", N_("Most goals"), count_goals}},
};
