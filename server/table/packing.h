/*
 * A state without the unused ends of its arrays. A few players fill little of a struct that has
 * room for many, so a room's past takes a fraction of the memory, and of the cache.
 */
#pragma once

#include "common/world.h"
#include "server/base/buffer.h"

enum {
    MAX_PACKED_ARRAYS = 12, /* any others are kept whole, as are those within a list */
};

/* Where a world's arrays lie, in order. */
typedef struct Packing {
    uint32_t state_size, count;
    struct PackedArray {
        uint16_t offset, count_offset, capacity, stride;
    } arrays[MAX_PACKED_ARRAYS];
    uint16_t sizes[MAX_PACKED_ARRAYS + 1]; /* of what is in use between them */
} Packing;

Packing packing_of(const World *world);

/* What is in use from the end of one array to that of the next. There are `count` + 1 pieces. */
Bytes packing_piece(const Packing *packing, const uint8_t *state, uint32_t piece);

/* Replaces what `packed` holds. */
void packing_write(const Packing *packing, const void *state, Buffer *packed);
/* The unused ends come back as zeroes. */
void packing_read(const Packing *packing, Bytes packed, void *state);
bool packing_matches(const Packing *packing, Bytes packed, const void *state);

/* Asks for those parts of a state that were in use in the one last noted. */
void packing_note_use(Packing *packing, const void *state);
void packing_prefetch(const Packing *packing, const void *state);
