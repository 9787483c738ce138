#include "common/worlds/circles/catch/catch.h"

#include "common/arena.h"
#include "common/worlds/circles/catch/baskets.h"
#include "common/worlds/circles/catch/bot.h"
#include "common/worlds/circles/catch/flight.h"

_Static_assert(sizeof(Catch) <= MAX_STATE_SIZE, "the state must fit an AnyState");

#define PLACE .min = -1000, .max = 1000
#define SPEED .min = -2 * CATCH_MAX_KICK, .max = 2 * CATCH_MAX_KICK
#define PLAYER_OR_NOBODY .min = CIRCLES_NOBODY, .max = MAX_SEATS - 1, .initial = CIRCLES_NOBODY

static const Field LINE_FIELDS[] = {
    NUMBER_FIELD("player", CatchLine, player, .max = MAX_SEATS - 1),
    FIXED_FIELD("x", CatchLine, centre.x, PLACE, .guess = GUESS_LINE),
    FIXED_FIELD("y", CatchLine, centre.y, PLACE, .guess = GUESS_LINE),
    NUMBER_FIELD("angle", CatchLine, angle, .guess = GUESS_LINE),
    NUMBER_FIELD("idle", CatchLine, idle, .max = CATCH_MAX_IDLE_TICKS, .guess = GUESS_LINE),
    END_OF_FIELDS,
};

static const Field CIRCLE_FIELDS[] = {
    NUMBER_FIELD("id", CatchCircle, id),
    FIXED_FIELD("x", CatchCircle, centre.x, PLACE, .guess = GUESS_CURVE),
    FIXED_FIELD("y", CatchCircle, centre.y, PLACE, .guess = GUESS_CURVE),
    FIXED_FIELD("kick_x", CatchCircle, kick.x, SPEED),
    FIXED_FIELD("kick_y", CatchCircle, kick.y, SPEED),
    NUMBER_FIELD("tick", CatchCircle, tick),
    NUMBER_FIELD("owner", CatchCircle, owner, PLAYER_OR_NOBODY),
    NUMBER_FIELD("gold", CatchCircle, gold),
    END_OF_FIELDS,
};

static const Field BASKET_FIELDS[] = {
    FIXED_FIELD("x", CatchBasket, centre.x, PLACE, .guess = GUESS_LINE),
    FIXED_FIELD("y", CatchBasket, centre.y, PLACE, .guess = GUESS_LINE),
    FIXED_FIELD("vx", CatchBasket, velocity.x, SPEED),
    FIXED_FIELD("vy", CatchBasket, velocity.y, SPEED),
    NUMBER_FIELD("score_tick", CatchBasket, score_tick),
    NUMBER_FIELD("scorer", CatchBasket, scorer, PLAYER_OR_NOBODY),
    NUMBER_FIELD("points", CatchBasket, points),
    END_OF_FIELDS,
};

static const Field FIELDS[] = {
    WORLD_BASE_FIELDS,
    ARENA_FIELD(Catch, size),
    LIST_FIELD("lines", Catch, lines, line_count, LINE_FIELDS),
    LIST_FIELD("circles", Catch, circles, circle_count, CIRCLE_FIELDS),
    LIST_FIELD("baskets", Catch, baskets, basket_count, BASKET_FIELDS),
    NUMBER_FIELD("next_id", Catch, next_id),
    END_OF_FIELDS,
};

static void place_line(Catch *game, uint32_t index)
{
    game->lines[index] =
        (CatchLine){.player = game->base.players[index].player,
                    .centre = grid_point(arena_start(&game->base, game->size, index), 1)};
}

static void lay_out(Catch *game)
{
    game->size = arena_size_for(&game->base);
    for (uint32_t i = 0; i < game->line_count; i++)
        place_line(game, i);
    game->circle_count = 0;
    game->basket_count = 0;
    catch_supply_baskets(game);
}

static void start(void *state, Bytes content)
{
    (void)content;
    lay_out(state);
}

/* In a countdown the players try their lines, while all else stands still. */
static void step(void *state, Bytes content)
{
    (void)content;
    Catch *game = state;
    CatchSwing swings[MAX_SEATS];
    game->size = arena_ease(&game->base, game->size);
    catch_move_lines(game, swings);
    if (world_in_play(game)) {
        catch_supply_baskets(game);
        catch_move_baskets(game);
        catch_move_circles(game, swings);
        catch_score(game);
    }
    catch_supply_circle(game);
}

static void join(void *state, int player)
{
    Catch *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_INSERT(game->lines, game->line_count, index);
    place_line(game, index);
    if (arena_is_forming(&game->base))
        lay_out(game);
}

/* The next player in this seat must not inherit the leaver's circles. */
static void leave(void *state, int player)
{
    Catch *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_REMOVE(game->lines, game->line_count, index);
    for (uint32_t i = 0; i < game->circle_count; i++) {
        if (game->circles[i].owner == player)
            game->circles[i].owner = CIRCLES_NOBODY;
    }
}

static const char *check(const void *state)
{
    const Catch *game = state;
    uint32_t i = 0;
    while (i < game->line_count && game->lines[i].player == game->base.players[i].player)
        i++;
    return i == game->line_count && i == game->base.player_count
               ? NULL
               : "lines: each player must have one, in order of number";
}

static void adopt(void *state)
{
    Catch *game = state;
    for (uint32_t i = 0; i < game->circle_count; i++)
        game->circles[i].id = game->next_id++;
}

const World CATCH_WORLD = {
    .name = "circles",
    .mode = "catch",
    .rules = 2,
    .state_size = sizeof(Catch),
    .fields = FIELDS,
    .start = start,
    .step = step,
    .bot = catch_bot,
    .join = join,
    .leave = leave,
    .check = check,
    .adopt = adopt,
    .min_players = 2,
    .max_players = MAX_SEATS,
    .crowd_players = 16,
    .seconds = 90,
    .max_teams = MAX_TEAMS,
};
