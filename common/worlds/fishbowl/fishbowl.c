#include "common/worlds/fishbowl/fishbowl.h"

#include "common/worlds/fishbowl/food.h"
#include "common/worlds/fishbowl/swim.h"

_Static_assert(sizeof(Fishbowl) <= MAX_STATE_SIZE, "the state must fit an AnyState");

/* Wider than the bowl, because a scenario may start a fish outside it. */
#define PLACE .min = -10000, .max = 10000
/* A bounce can put all of a fish's speed on one axis, so `check` also bounds the total speed. */
#define MAX_SPEED 10000.0
#define SPEED .min = -2 * MAX_SPEED, .max = 2 * MAX_SPEED

static const Field FISH_FIELDS[] = {
    NUMBER_FIELD("player", Fish, player, .max = MAX_PLAYERS - 1),
    NUMBER_FIELD("x", Fish, position.x, PLACE, .guess = GUESS_CURVE),
    NUMBER_FIELD("y", Fish, position.y, PLACE, .guess = GUESS_CURVE),
    NUMBER_FIELD("vx", Fish, velocity.x, SPEED, .guess = GUESS_CURVE),
    NUMBER_FIELD("vy", Fish, velocity.y, SPEED, .guess = GUESS_CURVE),
    NUMBER_FIELD("heading", Fish, heading),
    NUMBER_FIELD("bump_tick", Fish, bump_tick),
    NUMBER_FIELD("flinch_tick", Fish, flinch_tick),
    END_OF_FIELDS,
};

static const Field FOOD_FIELDS[] = {
    NUMBER_FIELD("id", Food, id),
    NUMBER_FIELD("x", Food, position.x, PLACE),
    NUMBER_FIELD("y", Food, position.y, PLACE),
    NUMBER_FIELD("tick", Food, tick),
    END_OF_FIELDS,
};

static const Field FIELDS[] = {
    WORLD_BASE_FIELDS,
    LIST_FIELD("fish", Fishbowl, fish, fish_count, FISH_FIELDS),
    LIST_FIELD("food", Fishbowl, food, food_count, FOOD_FIELDS),
    NUMBER_FIELD("next_food_id", Fishbowl, next_food_id),
    END_OF_FIELDS,
};

/* An empty bowl is all zeroes. */
static void start(void *state, Bytes content)
{
    (void)state;
    (void)content;
}

static void step(void *state, Bytes content)
{
    (void)content;
    Fishbowl *bowl = state;
    for (uint32_t i = 0; i < bowl->fish_count; i++)
        fish_swim(&bowl->fish[i], bowl->base.players[i].input,
                  vec2(BOWL_HALF_WIDTH, BOWL_HALF_HEIGHT), bowl->base.tick);
    fishbowl_feed(bowl);
}

static uint32_t place_of_fish(const Fishbowl *bowl, int player)
{
    uint32_t place = 0;
    while (place < bowl->fish_count && bowl->fish[place].player < player)
        place++;
    return place;
}

static void join(void *state, int player)
{
    Fishbowl *bowl = state;
    uint32_t place = place_of_fish(bowl, player);
    ARRAY_INSERT(bowl->fish, bowl->fish_count, place);
    bowl->fish[place] = (Fish){.player = (uint8_t)player};
}

static void leave(void *state, int player)
{
    Fishbowl *bowl = state;
    uint32_t place = place_of_fish(bowl, player);
    ARRAY_REMOVE(bowl->fish, bowl->fish_count, place);
}

static const char *check(const void *state)
{
    const Fishbowl *bowl = state;
    bool matched = bowl->fish_count == bowl->base.player_count;
    for (uint32_t i = 0; matched && i < bowl->fish_count; i++) {
        if (vec2_length(bowl->fish[i].velocity) > MAX_SPEED)
            return "fish: none may be faster than 10000";
        matched = bowl->fish[i].player == bowl->base.players[i].player;
    }
    return matched ? NULL : "fish: each player must have one, in order of number";
}

static void adopt(void *state)
{
    Fishbowl *bowl = state;
    for (uint32_t i = 0; i < bowl->food_count; i++)
        bowl->food[i].id = bowl->next_food_id++;
}

const World FISHBOWL_WORLD = {
    .name = "fishbowl",
    .mode = "",
    .rules = 1,
    .state_size = sizeof(Fishbowl),
    .fields = FIELDS,
    .start = start,
    .step = step,
    .bot = fishbowl_bot,
    .join = join,
    .leave = leave,
    .check = check,
    .adopt = adopt,
};
