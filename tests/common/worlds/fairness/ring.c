/* Ring's simulated players. They see where a ball that flies straight will land, but cannot tell
 * how a brick will turn it. */
#include "tests/common/worlds/fairness/contest.h"

#include "common/worlds/breakout/ring/forecast.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/ring.h"

enum {
    SIGHT_TICKS = 90,
    /* One that was this near, 200 ms ago, has been saved or missed by now. */
    PAST_TICKS = 9,
    STUCK_TICKS = 20 * TICKS_PER_SECOND,
};

/* The error is a ball's radius, and this share of the stretch, since a finger has about as far to
 * go on any board. */
#define ERROR_SHARE 0.05

/* How far from the paddle's middle an end-aimer means to meet a ball, where 1 only just saves it.
 */
#define END_AIM 0.65

/* The paddle stops short of the ball by `aim`, on the side of its stretch's middle. */
static Input meet_ball(const Ring *game, int player, Hand *hand, double aim)
{
    const RingGuard *guard = ring_guard_of(game, player);
    RingArrival arrivals[4];
    uint32_t count = ring_forecast(game, guard, SIGHT_TICKS, arrivals, COUNT_OF(arrivals));
    uint32_t next = 0;
    while (next < count && arrivals[next].ticks < PAST_TICKS)
        next++;
    double goal = next < count ? arrivals[next].place : 0;
    if (next < count)
        goal -= (goal < 0 ? -aim : aim) * ring_save_reach(game, guard) / guard->reach;
    double spread = 2 * ERROR_SHARE + RING_BALL_RADIUS / (guard->reach * ring_board(game)->radius);
    Input input = {0};
    input_aim(&input, hand_move(hand, vec2(goal, 0), spread).x);
    return input;
}

static Input play(const void *seen, int player, Hand *hand)
{
    return meet_ball(seen, player, hand, 0);
}

static Input aim_with_ends(const void *seen, int player, Hand *hand)
{
    return meet_ball(seen, player, hand, END_AIM);
}

static Input sweep(const void *seen, int player, double swing)
{
    (void)seen, (void)player;
    Input input = {0};
    input_aim(&input, 0.8 * swing);
    return input;
}

static bool touched(const void *before, const void *after, int player)
{
    return ring_guard_of(before, player)->saves != ring_guard_of(after, player)->saves;
}

/* Balls keep their order, and `watch` has each one's ticks since it was in a stretch. */
static const char *fault(const void *earlier, const void *state, Watch *watch)
{
    const Ring *before = earlier;
    const Ring *game = state;
    double radius = ring_board(game)->radius;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < before->ball_count; i++) {
        if (kept < game->ball_count && before->balls[i].id == game->balls[kept].id)
            watch->ticks[kept++] = watch->ticks[i] + 1;
        else if (!before->balls[i].out && before->balls[i].rattles + 1 < RING_MAX_RATTLES)
            return "a ball vanished without a goal or a last brick";
    }
    for (uint32_t i = 0; i < game->ball_count; i++) {
        Vec2 centre = ring_ball_centre(&game->balls[i]);
        double depth = vec2_length(centre) - radius;
        if (depth > RING_BALL_RADIUS && !game->balls[i].out)
            return "a ball escaped";
        bool at_rim = depth >= -RING_BALL_RADIUS && !game->balls[i].out;
        if (i >= kept || (at_rim && ring_guard_at(game, ring_bearing(centre))))
            watch->ticks[i] = 0;
        if (watch->ticks[i] > STUCK_TICKS)
            return "a ball reached no player for 20 s";
    }
    return NULL;
}

const TunedContest RING_CONTEST = {
    .world = &RING_WORLD,
    .budget_bytes = 6,
    .play = play,
    .sweep = sweep,
    .sweep_seconds = 1.5,
    .touched = touched,
    .fault = fault,
    .variants = {{"end-aimer", aim_with_ends, TEMPER_CAREFUL, TEMPER_CAREFUL, .least = 1.15}},
};
