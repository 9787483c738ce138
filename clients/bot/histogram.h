/* Durations, counted in a fixed space however long a run lasts. All zeroes is an empty one. */
#pragma once

#include <stdint.h>

enum {
    BUCKETS_PER_MS = 10,
    BUCKET_COUNT = 2000 * BUCKETS_PER_MS, /* anything longer shares the last */
};

typedef struct Durations {
    uint64_t count;
    double longest_ms;
    uint64_t buckets[BUCKET_COUNT];
} Durations;

void histogram_add(Durations *histogram, double duration_ms);
/* What the given share of the durations does not exceed, rounded up to a bucket. 0 if empty. */
double histogram_quantile(const Durations *histogram, double share);
