#include "clients/bot/histogram.h"

#include <math.h>

#include "common/scalar.h"

void histogram_add(Durations *histogram, double duration_ms)
{
    histogram
        ->buckets[(int)scalar_clamp(ceil(duration_ms * BUCKETS_PER_MS), 0, BUCKET_COUNT - 1)]++;
    histogram->count++;
    histogram->longest_ms = fmax(histogram->longest_ms, duration_ms);
}

double histogram_quantile(const Durations *histogram, double share)
{
    uint64_t seen = 0;
    for (int bucket = 0; bucket < BUCKET_COUNT - 1; bucket++) {
        seen += histogram->buckets[bucket];
        if ((double)seen >= share * (double)histogram->count)
            return fmin((double)bucket / BUCKETS_PER_MS, histogram->longest_ms);
    }
    return histogram->longest_ms;
}
