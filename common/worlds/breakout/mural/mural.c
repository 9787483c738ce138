/* The order of events in a game of Mural, and within each tick. */
#include "common/worlds/breakout/mural/mural.h"

#include "common/sentence.h"
#include "common/worlds/breakout/mural/balls.h"
#include "common/worlds/breakout/mural/bot.h"
#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/fields.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/paddles.h"
#include "common/worlds/breakout/mural/parcels.h"
#include "common/worlds/breakout/mural/seams.h"
#include "common/worlds/breakout/mural/wall.h"

_Static_assert(sizeof(Mural) <= MAX_STATE_SIZE, "the state must fit an AnyState");

enum {
    FIRST_FORM = 190,
    MOST_COLUMNS_PER_ROW = 3,
};

/* Until the block is full. Each new cell lacks so many bricks. */
static void add_cells(Mural *game, uint32_t broken)
{
    for (; game->cell_count < (uint32_t)game->block.columns * game->block.rows;
         game->cell_count++) {
        double middle = mural_cell_box(game, game->cell_count).x + MURAL_CELL_WIDTH / 2.0;
        game->cells[game->cell_count] = (MuralCell){.ghost = fixed_from_double(middle)};
        mural_lay_bricks(game, broken);
    }
}

static void build(Mural *game, MuralBlock wall, MuralBlock block)
{
    game->wall_columns = wall.columns;
    game->wall_rows = wall.rows;
    game->block = block;
    game->cell_count = game->brick_count = game->ball_count = game->crossing_count = 0;
    add_cells(game, 0);
}

static void start(void *state, Bytes content)
{
    (void)content;
    Mural *game = state;
    game->form = FIRST_FORM;
    build(game, mural_wall_for(0), mural_wall_for(0));
}

static void divide(void *state, uint32_t players, uint32_t table)
{
    Mural *game = state;
    MuralBlock wall = mural_wall_for(players);
    game->table = (uint8_t)table;
    build(game, wall, table > 0 ? mural_panel_of(wall, table) : (MuralBlock){0});
    while (table == 0 && game->map_count < mural_wall_cells(game) * MURAL_BRICK_ROWS)
        game->map[game->map_count++] = UINT8_MAX;
}

static uint32_t places(const void *state)
{
    return ((const Mural *)state)->cell_count;
}

static uint32_t band(const void *state)
{
    return ((const Mural *)state)->block.column;
}

/* Play stops when the crowd has won or its time is up. The game goes on for a while after that:
 * to show the picture, and for the last parcels, which may yet win it. */
static void keep_time(Mural *game)
{
    Contest *contest = &game->base.contest;
    if (game->table == 0 && game->falls_at == 0 && game->broken >= mural_goal(game))
        game->falls_at = game->clock + MURAL_NEWS_TICKS;
    bool is_won = game->clock == game->falls_at;
    if (!is_won && (game->stops_at != 0 || game->base.tick != contest->last_tick))
        return;
    contest->last_tick = game->base.tick + (is_won ? MURAL_FINALE_TICKS : MURAL_VERDICT_TICKS);
    if (game->stops_at == 0)
        game->stops_at = game->clock;
}

static void step(void *state, Bytes content)
{
    (void)content;
    Mural *game = state;
    game->credit_count = 0;
    mural_move_paddles(game);
    if (!world_in_play(game))
        return;
    game->clock++;
    if (game->stops_at == 0) {
        mural_move_ghosts(game);
        mural_step_balls(game);
        mural_leave_seams(game);
        mural_serve(game);
    }
    mural_count_gains(game);
    keep_time(game);
}

static bool is_whole(const Mural *game)
{
    return game->table == 0 && !mural_is_map(game);
}

/* A whole wall gains a column for a latecomer, while it stays about a screen's shape. That column
 * is as far uncovered as the rest, so that the meter stays where it is. */
static void make_room(Mural *game)
{
    if (!is_whole(game) || game->paddle_count <= game->cell_count || game->stops_at != 0 ||
        game->cell_count + game->wall_rows > MURAL_MAX_CELLS ||
        game->wall_columns > MOST_COLUMNS_PER_ROW * game->wall_rows)
        return;
    uint32_t broken = game->broken / game->cell_count;
    game->block.columns = ++game->wall_columns;
    add_cells(game, broken < MURAL_CELL_BRICKS ? broken : MURAL_CELL_BRICKS);
}

/* Until play begins, a whole wall is built anew for those who are there. True if everyone has been
 * given a cell. */
static bool rearrange(Mural *game)
{
    if (game->clock > 0 || (!is_whole(game) && game->base.tick > 0))
        return false;
    MuralBlock wall = mural_wall_for(game->paddle_count);
    if (is_whole(game))
        build(game, wall, wall);
    mural_arrange_paddles(game);
    return true;
}

static void join(void *state, int player)
{
    Mural *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_INSERT(game->paddles, game->paddle_count, index);
    game->paddles[index] = (MuralPaddle){.player = (uint8_t)player, .stint = game->joins++};
    if (rearrange(game))
        return;
    make_room(game);
    mural_place_paddle(game, &game->paddles[index]);
}

static void leave(void *state, int player)
{
    Mural *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_REMOVE(game->paddles, game->paddle_count, index);
    rearrange(game);
}

static Outcome outcome(const void *state)
{
    const Mural *game = state;
    Outcome result = outcome_by_score(state);
    result.has_goal = true;
    result.won = game->falls_at != 0;
    return result;
}

static uint8_t count_saves(const void *state, int player)
{
    return (uint8_t)mural_paddle_of(state, player)->saves;
}

static const Panels PANELS = {
    .delay = MURAL_PARCEL_DELAY,
    .count = mural_table_count,
    .divide = divide,
    .places = places,
    .send = mural_send,
    .receive = mural_receive,
    .band = band,
};

const World MURAL_WORLD = {
    .name = "breakout",
    .mode = "mural",
    .rules = 1,
    .state_size = sizeof(Mural),
    .fields = MURAL_FIELDS,
    .start = start,
    .step = step,
    .bot = mural_bot,
    .join = join,
    .leave = leave,
    .check = mural_check,
    .outcome = outcome,
    .min_players = 2,
    .max_players = MAX_SEATS,
    .seconds = 90,
    .overtime_seconds = MURAL_FINALE_TICKS / TICKS_PER_SECOND + 1,
    .max_teams = MAX_TEAMS,
    .tallies = {{"saves", N_("Most saves"), count_saves}},
    .panels = &PANELS,
};
