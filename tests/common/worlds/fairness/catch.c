/* Catch's simulated players, and what to watch for. */
#include "tests/common/worlds/fairness/contest.h"

#include "common/arena.h"
#include "common/worlds/circles/catch/bot.h"
#include "common/worlds/circles/catch/catch.h"
#include "common/worlds/circles/catch/lines.h"

#define AIM_SPREAD 7.0 /* a circle is 10 wide, and a line 28 */

enum {
    REACTION_TICKS = TICKS_PER_SECOND / 5,
    DECISION_TICKS = 4,
    /* Longer than the fall from the top of the largest arena to its bottom. */
    STUCK_TICKS = 50 * TICKS_PER_SECOND,
};

/* A player knows where their own hand is, and so roughly where their line has got to. */
static Vec2 decide(const Catch *game, int player, const Hand *hand)
{
    Vec2 from = grid_vec2(game->lines[world_player_index(game, player)].centre);
    if (hand->placed) {
        Vec2 way = vec2_scale(vec2_sub(hand->position, from), 0.5);
        double most = CATCH_LINE_SPEED * REACTION_TICKS;
        from = vec2_add(from, vec2_scale(way, most / scalar_max(vec2_length(way), most)));
    }
    return catch_plan(game, player, from, REACTION_TICKS);
}

static Input play(const void *seen, int player, Hand *hand)
{
    const Catch *game = seen;
    if (!hand->placed || (game->base.tick + (uint32_t)player) % DECISION_TICKS == 0) {
        Vec2 goal = decide(game, player, hand);
        hand->notes[0] = goal.x;
        hand->notes[1] = goal.y;
    }
    return catch_lead_to(hand_move(hand, vec2(hand->notes[0], hand->notes[1]), AIM_SPREAD));
}

static Input follow_basket(const Catch *game, int player, Hand *hand, double above)
{
    Vec2 basket = grid_vec2(game->baskets[(uint32_t)player % game->basket_count].centre);
    return catch_lead_to(hand_move(hand, vec2(basket.x, basket.y - above), AIM_SPREAD));
}

/* Stays on one basket, and lets the line take what the others send there. */
static Input park(const void *seen, int player, Hand *hand)
{
    return follow_basket(seen, player, hand, 0);
}

/* The same, just outside the ring in which no circle can be hit. */
static Input park_above(const void *seen, int player, Hand *hand)
{
    return follow_basket(seen, player, hand, CATCH_CREASE_RADIUS + CIRCLE_RADIUS);
}

static Input sweep(const void *seen, int player, double swing)
{
    (void)player;
    const Catch *game = seen;
    return catch_lead_to(vec2(0.8 * swing * arena_extent(game->size).x, 0));
}

static bool touched(const void *before, const void *after, int player)
{
    (void)before;
    const Catch *game = after;
    for (uint32_t i = 0; i < game->circle_count; i++) {
        if (game->circles[i].owner == player && game->circles[i].tick == game->base.tick)
            return true;
    }
    return false;
}

/* A line at rest may hold a circle up for a while, but it turns, and so lets it go. */
static const char *fault(const void *before, const void *after, Watch *watch)
{
    (void)before;
    const Catch *game = after;
    Vec2 extent = arena_extent(game->size);
    for (uint32_t i = 0; i < game->circle_count; i++) {
        const CatchCircle *circle = &game->circles[i];
        Vec2 at = grid_vec2(circle->centre);
        uint32_t slot = circle->id % COUNT_OF(watch->ticks);
        if (scalar_abs(at.x) > extent.x || at.y < -extent.y || at.y > extent.y + CIRCLE_RADIUS)
            return "a circle has escaped";
        if (game->base.tick - circle->tick > STUCK_TICKS)
            return "a circle has not fallen out";
        if (watch->ticks[slot] == 0 || vec2_distance(at, watch->places[slot]) > CATCH_LINE_LENGTH) {
            watch->ticks[slot] = game->base.tick;
            watch->places[slot] = at;
        } else if (game->base.tick - watch->ticks[slot] > STUCK_TICKS / 4) {
            return "a circle is stuck";
        }
    }
    /* A slot that no circle has is free for the next. */
    uint32_t next = game->next_id % COUNT_OF(watch->ticks);
    watch->ticks[next] = 0;
    return NULL;
}

const TunedContest CATCH_CONTEST = {
    .world = &CATCH_WORLD,
    .budget_bytes = 12,
    .play = play,
    .sweep = sweep,
    .sweep_seconds = 7,
    .touched = touched,
    .fault = fault,
    .variants = {{"basket-parker", park, .rival = TEMPER_SLOW, .most = 0.25},
                 {"edge-parker", park_above, .rival = TEMPER_SLOW, .most = 0.5}},
    .slow_wait_s = 8,
};
