/* How many connections each address has open. */
#pragma once

#include "server/net/address.h"

typedef struct Tally Tally;

enum {
    CENSUS_BUCKET_BITS = 12,
};

/* Zero is empty. */
typedef struct Census {
    uint64_t salt[5]; /* to be filled at random, so that nobody can choose addresses that collide */
    Tally *buckets[1 << CENSUS_BUCKET_BITS];
} Census;

/* Counts one more connection. Returns NULL if the address's household already has `limit`, which
 * must be at least 1. */
Tally *census_enter(Census *census, Address address, uint32_t limit);
/* Undoes census_enter. `tally` may be NULL. */
void census_leave(Census *census, Tally *tally);
