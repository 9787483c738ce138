#pragma once

#include <stddef.h>
#include <stdint.h>

/* Prefetches memory that is about to be used. It never blocks, and an invalid address is
 * harmless. */
static inline void prefetch(const void *start, size_t size)
{
    enum {
        LINE = 64,
    };
    const char *first = (const char *)start;
    for (size_t offset = 0; offset < size + (uintptr_t)start % LINE; offset += LINE)
        __builtin_prefetch(first + offset);
}
