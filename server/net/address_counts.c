#include "server/net/address_counts.h"

#include "server/base/allocate.h"

#include <stdlib.h>

struct AddressCount {
    AddressCount *next;
    Address household;
    uint32_t connections;
};

/* The pointer to the household's entry, which is NULL if it has none. */
static AddressCount **find(AddressCounts *counts, Address household)
{
    uint32_t words[4];
    memory_copy(words, household.bytes, sizeof words);
    /* Multiply-shift hashing. */
    uint64_t hash = counts->salt[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash += counts->salt[i] * words[i];

    AddressCount **link = &counts->buckets[hash >> (64 - ADDRESS_BUCKET_BITS)];
    while (*link != NULL && !memory_equal(&(*link)->household, &household, sizeof household))
        link = &(*link)->next;
    return link;
}

AddressCount *address_counts_add(AddressCounts *counts, Address address, uint32_t limit)
{
    Address household = address_household(address);
    AddressCount **link = find(counts, household);
    if (*link == NULL)
        *link = allocate(sizeof **link);
    AddressCount *entry = *link;
    if (entry->connections >= limit)
        return NULL;
    entry->household = household;
    entry->connections++;
    return entry;
}

void address_counts_remove(AddressCounts *counts, AddressCount *entry)
{
    if (entry == NULL || --entry->connections > 0)
        return;
    *find(counts, entry->household) = entry->next;
    free(entry);
}
