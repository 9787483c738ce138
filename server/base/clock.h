/* The clock that the hub and every time-out go by. */
#pragma once

#include <time.h>

/* Milliseconds that never go back, from no particular start. */
static inline double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
