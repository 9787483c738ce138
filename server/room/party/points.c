#include "server/room/party/points.h"

#include <math.h>

/* Of those that someone was compared with. */
typedef struct Rivalry {
    double beaten, rivals;
} Rivalry;

static void compare(Rivalry *rivalry, int64_t own, int64_t other)
{
    rivalry->beaten += own > other ? 1 : own == other ? 0.5 : 0;
    rivalry->rivals++;
}

static double share_beaten(Rivalry rivalry)
{
    return rivalry.rivals > 0 ? rivalry.beaten / rivalry.rivals : 0.5;
}

/* Bots count only for a party's only player: else a heat with more of them would be worth more. */
static double own_share(Rivals rivals, const Placing *own, uint32_t heats)
{
    Rivalry guests = {0};
    Rivalry bots = {0};
    for (uint32_t i = 0; i < rivals.count; i++) {
        const Placing *other = rivals.rows[i];
        if (other != own)
            compare(other->guest != 0 ? &guests : &bots, -(int64_t)own->place,
                    -(int64_t)other->place);
    }
    return share_beaten(guests.rivals == 0 && heats == 1 ? bots : guests);
}

static double team_share(const GameResult *result, uint32_t own)
{
    Rivalry rivalry = {0};
    for (uint32_t other = 0; other < result->teams; other++) {
        if (other != own)
            compare(&rivalry, -(int64_t)game_result_team_place(result, own),
                    -(int64_t)game_result_team_place(result, other));
    }
    return share_beaten(rivalry);
}

static double share_of(Rivals rivals, const Placing *placing, uint32_t heats)
{
    const GameResult *result = rivals.result;
    if (result->skipped)
        return 0.5;
    switch (result->outcome.kind) {
    case OUTCOME_PLACES: return own_share(rivals, placing, heats);
    case OUTCOME_TEAMS:
        return (own_share(rivals, placing, heats) + team_share(result, placing->team)) / 2;
    default: return result->outcome.won ? 1 : 0.5;
    }
}

void points_award(Rivals rivals, uint32_t heats)
{
    for (uint32_t i = 0; i < rivals.count; i++) {
        Placing *placing = rivals.rows[i];
        double points =
            LAST_POINTS + (FIRST_POINTS - LAST_POINTS) * share_of(rivals, placing, heats);
        placing->points = placing->guest != 0 ? (uint32_t)lround(points) : 0;
    }
}

uint32_t points_margin(Rivals rivals, const Placing *placing)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < rivals.count; i++)
        sum += rivals.rows[i]->score;
    return sum > 0 ? (uint32_t)((uint64_t)placing->score * rivals.count * 1000 / sum) : 1000;
}
