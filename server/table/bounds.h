/*
 * A quick test that a state is still within its bounds. It compares the state with a copy that is
 * known to be good, and tests only the fields in the 8-byte words that differ. It may raise a false
 * alarm, as for an element that is not in use, so state_fault has the last word.
 *
 *     if (bounds_compare(bounds, &spans, state, good, &changes))
 *         bounds_keep(bounds, &spans, state, good, &changes);
 *
 * Both states must have bounds_padded_size bytes.
 */
#pragma once

#include "server/table/packing.h"

enum {
    BOUNDS_BLOCK = 32, /* bytes that are compared at once */
};

/* A world's field table, sorted by word. */
typedef struct Bounds Bounds;

/* The parts of the good copy that are in use, in whole blocks. */
typedef struct Spans {
    uint32_t count;
    struct BlockSpan {
        uint16_t start, end;
    } all[MAX_PACKED_ARRAYS + 1];
} Spans;

typedef struct Changes {
    bool resized; /* an array's count has changed */
    uint32_t count;
    uint16_t words[MAX_STATE_SIZE / 8];
} Changes;

static inline size_t bounds_padded_size(const World *world)
{
    return (world->state_size + BOUNDS_BLOCK - 1) / BOUNDS_BLOCK * BOUNDS_BLOCK;
}

Bounds *bounds_create(const World *world);
void bounds_destroy(Bounds *bounds);

/* True if the state is certainly within its bounds, and has the same seats and teams as `good`. */
bool bounds_compare(const Bounds *bounds, const Spans *spans, const void *state, const void *good,
                    Changes *changes);
/* Brings `good` up to the state, which must be within its bounds. `changes` may be NULL. */
void bounds_keep(const Bounds *bounds, Spans *spans, const void *state, void *good,
                 const Changes *changes);
