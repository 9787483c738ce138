#include "common/worlds/fishbowl/feast/feast.h"

#include "common/arena.h"
#include "common/sentence.h"
#include "common/worlds/fishbowl/feast/bot.h"
#include "common/worlds/fishbowl/feast/food.h"
#include "common/worlds/fishbowl/feast/shoal.h"

_Static_assert(sizeof(Feast) <= MAX_STATE_SIZE, "the state must fit an AnyState");

#define PLACE .min = -1000, .max = 1000
#define SPEED .min = -FEAST_MAX_SPEED, .max = FEAST_MAX_SPEED
#define SPILL .min = -FEAST_SPILL_REACH, .max = FEAST_SPILL_REACH

static const Field FISH_FIELDS[] = {
    NUMBER_FIELD("player", FeastFish, player, .max = MAX_SEATS - 1),
    FIXED_FIELD("x", FeastFish, position.x, PLACE, .guess = GUESS_CURVE),
    FIXED_FIELD("y", FeastFish, position.y, PLACE, .guess = GUESS_CURVE),
    FIXED_FIELD("vx", FeastFish, velocity.x, SPEED, .guess = GUESS_LINE),
    FIXED_FIELD("vy", FeastFish, velocity.y, SPEED, .guess = GUESS_LINE),
    NUMBER_FIELD("heading", FeastFish, heading, .guess = GUESS_LINE),
    NUMBER_FIELD("bump_tick", FeastFish, bump_tick),
    NUMBER_FIELD("flinch_tick", FeastFish, flinch_tick),
    NUMBER_FIELD("recharge", FeastFish, recharge, .max = FEAST_RECHARGE_TICKS, .guess = GUESS_LINE),
    NUMBER_FIELD("shield", FeastFish, shield, .max = FEAST_SHIELD_TICKS, .guess = GUESS_LINE),
    NUMBER_FIELD("dropped", FeastFish, dropped, .max = FEAST_MAX_DROP),
    NUMBER_FIELD("dash_points", FeastFish, dash_points, .min = -FEAST_DASH_COST,
                 .max = FEAST_MAX_DROP),
    END_OF_FIELDS,
};

static const Field FOOD_FIELDS[] = {
    NUMBER_FIELD("id", FeastFood, id),
    FIXED_FIELD("x", FeastFood, position.x, PLACE),
    FIXED_FIELD("y", FeastFood, position.y, PLACE),
    FIXED_FIELD("spill_x", FeastFood, spill.x, SPILL),
    FIXED_FIELD("spill_y", FeastFood, spill.y, SPILL),
    NUMBER_FIELD("wait", FeastFood, wait, .guess = GUESS_LINE),
    NUMBER_FIELD("shrimp", FeastFood, shrimp),
    END_OF_FIELDS,
};

static const Field FIELDS[] = {
    WORLD_BASE_FIELDS,
    ARENA_FIELD(Feast, size),
    LIST_FIELD("fish", Feast, fish, fish_count, FISH_FIELDS),
    LIST_FIELD("food", Feast, food, food_count, FOOD_FIELDS),
    NUMBER_FIELD("next_id", Feast, next_id),
    END_OF_FIELDS,
};

/* It faces the middle. */
static void place_fish(Feast *game, uint32_t index)
{
    Vec2 place = arena_start(&game->base, game->size, index);
    double turns = trig_angle(vec2_scale(place, -1)) / TRIG_TURN;
    game->fish[index] = (FeastFish){.player = game->base.players[index].player,
                                    .position = grid_point(place, 1),
                                    .heading = (uint8_t)(int)(256 * turns)};
}

static void lay_out(Feast *game)
{
    game->size = arena_size_for(&game->base);
    for (uint32_t i = 0; i < game->fish_count; i++)
        place_fish(game, i);
}

static void start(void *state, Bytes content)
{
    (void)content;
    lay_out(state);
}

/* In a countdown the players try their fish, and there is nothing to eat. */
static void step(void *state, Bytes content)
{
    (void)content;
    Feast *game = state;
    game->size = arena_ease(&game->base, game->size);
    feast_move_fish(game);
    if (world_in_play(game))
        feast_feed(game);
}

static void join(void *state, int player)
{
    Feast *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_INSERT(game->fish, game->fish_count, index);
    place_fish(game, index);
    if (arena_is_forming(&game->base))
        lay_out(game);
}

static void leave(void *state, int player)
{
    Feast *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_REMOVE(game->fish, game->fish_count, index);
}

static const char *check(const void *state)
{
    const Feast *game = state;
    if (game->fish_count != game->base.player_count)
        return "fish: each player must have one";
    for (uint32_t i = 0; i < game->fish_count; i++) {
        if (game->fish[i].player != game->base.players[i].player)
            return "fish: they must be in order of their players' numbers";
    }
    return NULL;
}

static void adopt(void *state)
{
    Feast *game = state;
    for (uint32_t i = 0; i < game->food_count; i++)
        game->food[i].id = game->next_id++;
}

const World FEAST_WORLD = {
    .name = "fishbowl",
    .mode = "feast",
    .rules = 2,
    .state_size = sizeof(Feast),
    .fields = FIELDS,
    .start = start,
    .step = step,
    .bot = feast_bot,
    .join = join,
    .leave = leave,
    .check = check,
    .adopt = adopt,
    .min_players = 2,
    .max_players = MAX_SEATS,
    .crowd_players = 14,
    .seconds = 90,
    .max_teams = MAX_TEAMS,
    .buttons = {[FEAST_DASH_BUTTON] = {"dash", N_("Dash"), ' ', PAD_SOUTH}},
};
