/* How many connections each address has open. */
#pragma once

#include "server/net/address.h"

typedef struct AddressCount AddressCount;

enum {
    ADDRESS_BUCKET_BITS = 12,
};

/* Zero is empty. */
typedef struct AddressCounts {
    uint64_t salt[5]; /* to be filled at random, so that nobody can choose addresses that collide */
    AddressCount *buckets[1 << ADDRESS_BUCKET_BITS];
} AddressCounts;

/* Counts one more connection. Returns NULL if the address's household already has `limit`, which
 * must be at least 1. */
AddressCount *address_counts_add(AddressCounts *counts, Address address, uint32_t limit);
/* Undoes address_counts_add. `entry` may be NULL. */
void address_counts_remove(AddressCounts *counts, AddressCount *entry);
