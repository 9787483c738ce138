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

typedef struct RowCount {
    uint32_t guests, bots;
} RowCount;

static RowCount count_rows(Rivals rivals, uint32_t first, uint32_t end)
{
    RowCount count = {0};
    for (uint32_t i = first; i < end; i++)
        count.guests += rivals.rows[i]->guest != 0;
    count.bots = end - first - count.guests;
    return count;
}

/* Of a guest, who is among the `tied`. Bots count only for a party's only player: else a heat with
 * more of them would be worth more. */
static double own_share(RowCount all, RowCount tied, RowCount behind, uint32_t heats)
{
    if (all.guests == 1 && heats == 1)
        return share_beaten((Rivalry){behind.bots + tied.bots / 2.0, all.bots});
    return share_beaten((Rivalry){behind.guests + (tied.guests - 1.0) / 2, all.guests - 1.0});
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

static uint32_t points_of(const GameResult *result, const Placing *placing, double share)
{
    if (result->skipped)
        share = 0.5;
    else if (result->outcome.kind == OUTCOME_TEAMS)
        share = (share + team_share(result, placing->team)) / 2;
    else if (result->outcome.kind == OUTCOME_TOGETHER)
        share = result->outcome.won ? 1 : 0.5;
    return (uint32_t)lround(LAST_POINTS + (FIRST_POINTS - LAST_POINTS) * share);
}

void points_award(Rivals rivals, uint32_t heats)
{
    RowCount all = count_rows(rivals, 0, rivals.count), behind = all;
    for (uint32_t first = 0, end = 0; first < rivals.count; first = end) {
        while (end < rivals.count && rivals.rows[end]->place == rivals.rows[first]->place)
            end++;
        RowCount tied = count_rows(rivals, first, end);
        behind = (RowCount){behind.guests - tied.guests, behind.bots - tied.bots};
        double share = own_share(all, tied, behind, heats);
        for (Placing **row = rivals.rows + first; row < rivals.rows + end; row++)
            (*row)->points = (*row)->guest != 0 ? points_of(rivals.result, *row, share) : 0;
    }
}

uint64_t points_sum_of_scores(Rivals rivals)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < rivals.count; i++)
        sum += rivals.rows[i]->score;
    return sum;
}

uint32_t points_margin(Rivals rivals, uint64_t sum, const Placing *placing)
{
    return sum > 0 ? (uint32_t)((uint64_t)placing->score * rivals.count * 1000 / sum) : 1000;
}
