/* A hash table from keys that are hashes already to ids. 0 is neither a key nor an id. */
#pragma once

#include <stdint.h>

typedef struct KeyIndexSlot KeyIndexSlot;

/* All zeroes is empty. */
typedef struct KeyIndex {
    uint32_t count, capacity;
    KeyIndexSlot *slots;
} KeyIndex;

/* Replaces the id that the key had. Does nothing for the key 0. */
void key_index_set(KeyIndex *index, uint64_t key, uint32_t id);
/* 0 if there is none. */
uint32_t key_index_find(const KeyIndex *index, uint64_t key);
void key_index_clear(KeyIndex *index);
