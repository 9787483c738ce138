/* Says whether there is memory for a newcomer. It keeps a reserve for the rooms that are open,
 * which grow as they are played in, and refuses new rooms sooner than their guests. */
#pragma once

#include <stdbool.h>

typedef struct MemoryGuard {
    const char *root;
    double stale_ms; /* when the figures below must be read again */
    double left, reserve;
    double promised; /* to those who were admitted since they were read */
} MemoryGuard;

/* Call it before any thread starts. `root` is as for memory_left, and is not copied. */
MemoryGuard memory_guard_start(const char *root);

/* It reads the kernel's figures once a second, and more often only as newcomers use up the margin.
 */
bool memory_guard_admits(MemoryGuard *guard, bool opens_room, double now_ms);
