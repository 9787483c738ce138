#include "server/hub/budget.h"

#include "common/scalar.h"

/* The work that cannot be shed may take so much, once every game has grown. */
#define MOST_HARD 0.75
/* And so much together with a message for every player in every tick. */
#define MOST_UNTHINNED 0.85
/* Those who join their friends are refused later than those who open a room. */
#define FRIENDS_MARGIN 0.07
/* Games that nobody plays begin only while the core is this idle. */
#define MOST_FOR_IDLE_ROOMS 0.5

/* With more balls, drops and shots in the air, a game comes to cost so much more than at first. */
#define GROWTH 1.5
/* Guesses, which hold for half a second: a microsecond in each tick is 0.006% of the core. */
#define PLAYER_SHARE 0.0003
#define SPECTATOR_SHARE (0.0001 / MOST_STRETCH)
#define BOT_SHARE 0.0002

/* A share rises at once and sinks over seconds, so a brief recovery lets no crowd in. */
#define RISE 0.5
#define FALL 0.12

void budget_charge(Budget *budget, Work work, uint32_t thinned, double cpu_ms)
{
    budget->spent_ms[work] += (cpu_ms - budget->charged_ms) * thinned;
    budget->charged_ms = cpu_ms;
}

void budget_review(Budget *budget, double youth, double now_ms)
{
    double window_ms = scalar_max(now_ms - budget->opened_ms, 1);
    for (int work = 0; work < WORK_KINDS; work++) {
        double change = budget->spent_ms[work] / window_ms - budget->shares[work];
        budget->shares[work] += change * (change > 0 ? RISE : FALL);
        budget->spent_ms[work] = 0;
    }
    budget->growth = GROWTH * youth * budget->shares[WORK_GAMES];
    budget->promised *= 1 - RISE;
    budget->opened_ms = now_ms;
}

bool budget_affords(const Budget *budget, Newcomer newcomer)
{
    const double *shares = budget->shares;
    double coming = budget->growth + budget->promised;
    double fixed = shares[WORK_GAMES] + shares[WORK_OTHER];
    if (newcomer == NEWCOMER_IDLE_ROOM) {
        double rest = shares[WORK_IDLE_GAMES] + shares[WORK_PLAYERS] + shares[WORK_SPECTATORS];
        return fixed + rest + coming < MOST_FOR_IDLE_ROOMS;
    }
    fixed += shares[WORK_IDLE_GAMES] / MOST_IDLE_STRIDE + shares[WORK_SPECTATORS] / MOST_STRETCH;
    if (newcomer == NEWCOMER_PLAYER)
        fixed -= FRIENDS_MARGIN;
    return fixed + shares[WORK_PLAYERS] / MOST_PLAYER_STRIDE + coming < MOST_HARD &&
           fixed + shares[WORK_PLAYERS] < MOST_UNTHINNED;
}

void budget_promise(Budget *budget, bool plays, uint32_t bots)
{
    budget->promised += (plays ? PLAYER_SHARE : SPECTATOR_SHARE) + bots * BOT_SHARE;
}
