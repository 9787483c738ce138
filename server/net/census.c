#include "server/net/census.h"

#include "server/base/allocate.h"

#include <stdlib.h>

struct Tally {
    Tally *next;
    Address household;
    uint32_t count;
};

/* The pointer to the household's tally, which is NULL if it has none. */
static Tally **find(Census *census, Address household)
{
    uint32_t words[4];
    memory_copy(words, household.bytes, sizeof words);
    /* Multiply-shift hashing. */
    uint64_t hash = census->salt[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash += census->salt[i] * words[i];

    Tally **link = &census->buckets[hash >> (64 - CENSUS_BUCKET_BITS)];
    while (*link != NULL && !memory_equal(&(*link)->household, &household, sizeof household))
        link = &(*link)->next;
    return link;
}

Tally *census_enter(Census *census, Address address, uint32_t limit)
{
    Address household = address_household(address);
    Tally **link = find(census, household);
    if (*link == NULL)
        *link = allocate(sizeof **link);
    Tally *tally = *link;
    if (tally->count >= limit)
        return NULL;
    tally->household = household;
    tally->count++;
    return tally;
}

void census_leave(Census *census, Tally *tally)
{
    if (tally == NULL || --tally->count > 0)
        return;
    *find(census, tally->household) = tally->next;
    free(tally);
}
