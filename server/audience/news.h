/*
 * Which players could not have predicted a tick. The others lose nothing if it waits for the next
 * message.
 */
#pragma once

#include "common/world_base.h"

#define NEWS_FOR_ALL UINT32_MAX

typedef struct News {
    uint32_t seats;      /* a bit for each that is owed a message */
    uint32_t steps;      /* that the game took in the last tick: 0 while it is held */
    uint32_t open_ticks; /* after which a tick is final */
    uint32_t unripe;     /* a bit for each of those, set if it must be heard once it is final */
} News;

/* Another's changed input is news, and so is a game that stops, goes on or is dealt anew. */
void news_note_tick(News *news, const WorldBase *before, const WorldBase *after);

/* A correction is news at once. A field that must be heard is news when its tick is final, for no
 * client shows it before. */
void news_ripen(News *news, bool must_be_heard, bool corrected);

static inline void news_owe(News *news, int seat)
{
    news->seats |= 1U << seat;
}

static inline bool news_is_owed(const News *news, int seat)
{
    return (news->seats >> seat & 1) != 0;
}

static inline void news_pay(News *news, int seat)
{
    news->seats &= ~(1U << seat);
}
