#include "common/worlds/breakout/ring/bot.h"

#include "common/random.h"
#include "common/worlds/breakout/ring/forecast.h"
#include "common/worlds/breakout/ring/rim.h"

enum {
    FIRST_BOT_STREAM = 16,
};

typedef struct Talent {
    double sight_ticks; /* how long before a ball arrives it is noticed */
    double speed;       /* in a tick, where the stretch is 2 long */
    double error;       /* the greatest error of aim; at 1, the ball is only just saved */
} Talent;

static const Talent TALENTS[] = {
    [SKILL_EASY] = {24, 0.022, 2.6},
    [SKILL_NORMAL] = {34, 0.035, 1.7},
    [SKILL_HARD] = {60, 0.08, 1.05},
};

/* The error is the same all through one flight of a ball, so the paddle does not shake. */
static double place_for(const Ring *game, const RingGuard *guard, RingArrival arrival, double error)
{
    Random random = {game->base.seed ^ arrival.ball->id, FIRST_BOT_STREAM + guard->player,
                     2U * arrival.ball->bounces};
    double lot = random_next(&random);
    lot -= random_next(&random);
    return arrival.place + lot * error * ring_save_reach(game, guard) / guard->reach;
}

Input ring_bot(const void *state, int player, Skill skill)
{
    const Ring *game = state;
    const RingGuard *guard = ring_guard_of(game, player);
    Input input = {0};
    if (guard == NULL)
        return input;
    Talent talent = TALENTS[skill];
    RingArrival next;
    bool comes = ring_forecast(game, guard, talent.sight_ticks, &next, 1) > 0;
    double goal = comes ? place_for(game, guard, next, talent.error) : 0;
    double speed = comes ? talent.speed : talent.speed / 3;
    double place = fixed_to_double(guard->place);
    input_aim(&input, scalar_clamp(goal, place - speed, place + speed));
    return input;
}
