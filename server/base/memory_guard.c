#include "server/base/memory_guard.h"

#include <malloc.h>
#include <math.h>

#include "server/base/memory_limits.h"

#define MIB (1024.0 * 1024)
#define LEAST_RESERVE (8 * MIB)
/* Of what the process holds. A share of the limit would turn people away from a small server on a
 * large machine that other programs keep fairly full. */
#define RESERVE_SHARE 0.5
/* More than any room takes when it opens. */
#define NEWCOMER_COST (1 * MIB)
#define FRESH_MS 1000

MemoryGuard memory_guard_start(const char *root)
{
    /* Else malloc maps 64 MiB for each thread when that first allocates, which may be the reserve.
     */
    if (memory_left(root).mappable < INFINITY)
        mallopt(M_ARENA_MAX, 1);
    return (MemoryGuard){.root = root};
}

static double reserve_for(double held)
{
    return LEAST_RESERVE + RESERVE_SHARE * held;
}

static void measure(MemoryGuard *guard)
{
    MemoryLeft left = memory_left(guard->root);
    /* What ended rooms have freed stays mapped, and malloc uses it again. Only half is counted,
     * because some is in pieces too small for a room. Asking walks the heap, so it is left until
     * it matters. */
    if (left.mappable < reserve_for(left.held)) {
        struct mallinfo2 heap = mallinfo2();
        left.mappable += (double)heap.fordblks / 2;
        left.held = fmin(left.held, (double)(heap.uordblks + heap.hblkhd));
    }
    guard->reserve = reserve_for(left.held);
    guard->left = fmin(left.mappable, left.physical);
    guard->promised = 0;
}

bool memory_guard_admits(MemoryGuard *guard, bool opens_room, double now_ms)
{
    double share = opens_room ? 1 : 0.5;
    if (now_ms >= guard->stale_ms) {
        guard->stale_ms = now_ms + FRESH_MS;
        measure(guard);
        /* The kernel counts freed pages as the process's until they are handed back. */
        if (guard->left < guard->reserve && malloc_trim(0))
            measure(guard);
    } else if (guard->promised > 0 && guard->left - guard->promised < share * guard->reserve) {
        measure(guard);
    }
    if (guard->left < share * guard->reserve)
        return false;
    guard->promised += NEWCOMER_COST;
    return true;
}
