/* The clock for the hub and for every timeout. */
#pragma once

#include <time.h>

static inline double clock_read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Monotonic milliseconds, from an arbitrary start. */
static inline double clock_ms(void)
{
    return clock_read_ms(CLOCK_MONOTONIC);
}

/* The processor time that this thread has used. Fits the `cpu_ms` of a HubDef, and ignores
 * `context`. */
static inline double clock_cpu_ms(void *context)
{
    (void)context;
    return clock_read_ms(CLOCK_THREAD_CPUTIME_ID);
}
