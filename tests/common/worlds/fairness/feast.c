/* Feast's simulated players, and what to watch for. */
#include "tests/common/worlds/fairness/contest.h"

#include "common/arena.h"
#include "common/worlds/fishbowl/feast/bot.h"
#include "common/worlds/fishbowl/feast/feast.h"
#include "common/worlds/fishbowl/feast/shoal.h"

#define AIM_SPREAD 14.0 /* a fish is 30 long */

enum {
    REACTION_TICKS = TICKS_PER_SECOND / 5,
    DECISION_TICKS = 4,
};

/* A player presses the button once their hand is about where they meant it to be. */
static Input play(const void *seen, int player, Hand *hand)
{
    const Feast *game = seen;
    if ((game->base.tick + (uint32_t)player) % DECISION_TICKS == 0) {
        FeastPlan plan = feast_plan(game, player, REACTION_TICKS);
        hand->notes[0] = plan.point.x;
        hand->notes[1] = plan.point.y;
        hand->notes[2] = plan.dash;
    }
    Vec2 pointer = hand_move(hand, vec2(hand->notes[0], hand->notes[1]), AIM_SPREAD);
    return feast_lead_to(pointer, hand->notes[2] != 0 && vec2_length(hand->velocity) < 4);
}

/* Steers as well as anyone, but dashes whenever the dash is ready. */
static Input mash(const void *seen, int player, Hand *hand)
{
    Input input = play(seen, player, hand);
    input_press(&input, FEAST_DASH_BUTTON);
    return input;
}

/* A dash must not be so dear that it is best left alone. */
static Input never_dash(const void *seen, int player, Hand *hand)
{
    static Feast spent;
    spent = *(const Feast *)seen;
    spent.fish[world_player_index(seen, player)].recharge = FEAST_RECHARGE_TICKS;
    return play(&spent, player, hand);
}

static Input sweep(const void *seen, int player, double swing)
{
    (void)player;
    const Feast *game = seen;
    return feast_lead_to(vec2(0.8 * swing * arena_extent(game->size).x, 0), false);
}

/* Eating and being bumped both change the score. Mere jostling is not counted. */
static bool touched(const void *before, const void *after, int player)
{
    return world_player(before, player)->score != world_player(after, player)->score;
}

static bool is_outside(const Feast *game, GridPoint point, double slack)
{
    Vec2 extent = arena_extent(game->size);
    Vec2 at = grid_vec2(point);
    return vec2_length(vec2(at.x / extent.x, at.y / extent.y)) > 1 + slack;
}

static const char *fault(const void *before, const void *after, Watch *watch)
{
    (void)before;
    (void)watch;
    const Feast *game = after;
    for (uint32_t i = 0; i < game->fish_count; i++) {
        if (is_outside(game, game->fish[i].position, 0.021))
            return "a fish has escaped";
    }
    for (uint32_t i = 0; i < game->food_count; i++) {
        if (is_outside(game, game->food[i].position, 0))
            return "food lies outside the bowl";
    }
    return NULL;
}

const TunedContest FEAST_CONTEST = {
    .world = &FEAST_WORLD,
    .budget_bytes = 12,
    .play = play,
    .sweep = sweep,
    .sweep_seconds = 12,
    .touched = touched,
    .fault = fault,
    .variants = {{"masher", mash, .most = 0.8}, {"never-dasher", never_dash, .most = 0.9}},
};
