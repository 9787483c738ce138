#include "common/worlds/fishbowl/feast/bot.h"

#include "common/random.h"
#include "common/worlds/fishbowl/feast/shoal.h"

#define CRUISE_SPEED 85.0
#define DASH_REACH 75.0
#define STEERING_S 0.7 /* it points so as to cancel this much of its drift */

typedef struct FeastAbility {
    uint32_t glance_ticks; /* between two looks at the game */
    double error;          /* the greatest error of aim, along each axis */
    double dash_odds;      /* the share of its cycles in which it may dash */
    uint32_t rest_ticks;   /* in each cycle of play and rest */
} FeastAbility;

static const FeastAbility ABILITIES[] = {
    [SKILL_EASY] = {24, 40, 0.15, 60},
    [SKILL_NORMAL] = {12, 22, 0.5, 20},
    [SKILL_HARD] = {4, 0, 1, 0},
};

enum {
    SPELL_TICKS = 2 * TICKS_PER_SECOND,
    DRAWS_PER_SPELL = 3,
};

static Vec2 foreseen(const FeastFish *fish, double seconds)
{
    return vec2_add(grid_vec2(fish->position), vec2_scale(grid_vec2(fish->velocity), seconds));
}

static uint32_t rivals_within(const Feast *game, const FeastFish *own, GridPoint spot, double reach)
{
    Fixed grid_reach = fixed_from_double(reach);
    uint32_t count = 0;
    for (const FeastFish *fish = game->fish; fish < game->fish + game->fish_count; fish++)
        count += fish != own && grid_near(fish->position, spot, grid_reach);
    return count;
}

/* The food that takes the least time to reach for its points, or NULL. */
static const FeastFood *best_food(const Feast *game, const FeastFish *fish, double ahead_s)
{
    const FeastFood *best = NULL;
    Vec2 from = foreseen(fish, ahead_s + 0.25);
    double least = 1e9;
    for (const FeastFood *food = game->food; food < game->food + game->food_count; food++) {
        double distance = vec2_distance(grid_vec2(food->position), from);
        double wait = CRUISE_SPEED * food->wait / TICKS_PER_SECOND;
        double cost = scalar_max(distance, 0.5 * wait) - (food->shrimp ? 50 : 0);
        if (cost < least)
            cost += 25 * rivals_within(game, fish, food->position, 0.7 * distance);
        if (cost < least) {
            best = food;
            least = cost;
        }
    }
    return best;
}

/* The richest fish that a dash would reach, if it can repay the dash; or NULL. */
static const FeastFish *best_victim(const Feast *game, uint32_t index, double ahead_s)
{
    const FeastFish *best = NULL;
    Vec2 from = foreseen(&game->fish[index], ahead_s);
    uint32_t most = FEAST_DASH_COST;
    for (uint32_t i = 0; i < game->fish_count; i++) {
        if (game->base.players[i].score > most && feast_can_bump(game, index, i) &&
            vec2_distance(foreseen(&game->fish[i], ahead_s + 0.2), from) < 0.8 * DASH_REACH) {
            best = &game->fish[i];
            most = game->base.players[i].score;
        }
    }
    return best;
}

FeastPlan feast_plan(const Feast *game, int player, uint32_t ahead_ticks)
{
    uint32_t index = world_player_index(game, player);
    const FeastFish *fish = &game->fish[index];
    double ahead_s = (double)ahead_ticks / TICKS_PER_SECOND;
    bool ready = fish->recharge <= ahead_ticks;
    const FeastFish *victim = ready ? best_victim(game, index, ahead_s) : NULL;
    if (victim != NULL)
        return (FeastPlan){foreseen(victim, ahead_s + 0.2), true};

    const FeastFood *food = best_food(game, fish, ahead_s);
    Vec2 goal = food != NULL ? grid_vec2(food->position) : vec2(0, 0);
    Vec2 way = vec2_sub(goal, foreseen(fish, ahead_s));
    if (ready && food != NULL && food->shrimp && food->wait < FEAST_DASH_TICKS &&
        vec2_length(way) > DASH_REACH)
        return (FeastPlan){goal, true};
    Vec2 velocity = grid_vec2(fish->velocity);
    Vec2 course = vec2_unit(way);
    Vec2 drift = vec2_sub(velocity, vec2_scale(course, vec2_dot(velocity, course)));
    return (FeastPlan){vec2_sub(goal, vec2_scale(drift, STEERING_S)), false};
}

Input feast_bot(const void *state, int player, Skill skill)
{
    const Feast *game = state;
    const Player *seat = world_player(game, player);
    FeastAbility ability = ABILITIES[skill];
    /* Each bot has its own time offset, or they would all look and rest together. */
    uint32_t clock = game->base.tick + 37 * (uint32_t)player;
    if (seat == NULL || clock % SPELL_TICKS < ability.rest_ticks)
        return (Input){0};
    if (clock % ability.glance_ticks != 0 && seat->input.touching)
        return feast_lead_to(input_position(seat->input), false);

    Random random = {game->base.seed, FEAST_BOT_STREAM + (uint32_t)player,
                     DRAWS_PER_SPELL * (clock / SPELL_TICKS)};
    FeastPlan plan = feast_plan(game, player, 0);
    plan.point.x += random_between(&random, -ability.error, ability.error);
    plan.point.y += random_between(&random, -ability.error, ability.error);
    return feast_lead_to(plan.point, plan.dash && random_next(&random) < ability.dash_odds);
}
