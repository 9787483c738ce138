/* Counts and logs each time that someone is turned away, naming the flag that would let them in. */
#pragma once

#include "server/base/limits.h"
#include "server/base/metrics.h"

/* These continue the numbering of the hub's reasons. */
typedef enum NetworkRefusal {
    REFUSAL_CONNECTIONS = REFUSAL_COUNT,
    REFUSAL_CONNECTIONS_PER_ADDRESS,
    REFUSAL_DESCRIPTORS,
    REFUSAL_ORIGIN,
    REFUSAL_BAD_REQUEST,
    REFUSAL_REQUEST_TIMEOUT,
    REFUSAL_BUSY,
    REFUSAL_MESSAGE_SIZE,
    REFUSAL_INVALID_TEXT,
    REFUSAL_BACKLOG,
    ALL_REFUSALS,
} NetworkRefusal;

/* Initialise it to all zeroes. */
typedef struct Refusals {
    uint64_t counts[ALL_REFUSALS];
} Refusals;

/* `reason` is of either kind. `address` and `detail` may be NULL. */
void refusals_add(Refusals *refusals, int reason, const char *address, const char *detail);

MetricsSource refusals_write_metrics;
