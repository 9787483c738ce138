#include "server/audience/news.h"

_Static_assert(MAX_SEATS <= 32, "each seat needs a bit");

void news_note_tick(News *news, const WorldBase *before, const WorldBase *after)
{
    uint32_t steps = after->tick - before->tick;
    if (steps != news->steps || after->player_count != before->player_count)
        news->seats = NEWS_FOR_ALL;
    news->steps = steps;
    for (uint32_t i = 0; i < after->player_count && news->seats != NEWS_FOR_ALL; i++) {
        if (!input_equal(before->players[i].input, after->players[i].input))
            news->seats |= ~(1U << after->players[i].player);
    }
}

void news_ripen(News *news, bool must_be_heard, bool corrected)
{
    news->unripe = news->unripe >> 1 | (uint32_t)must_be_heard << news->open_ticks;
    if (corrected || (news->unripe & 1) != 0)
        news->seats = NEWS_FOR_ALL;
}
