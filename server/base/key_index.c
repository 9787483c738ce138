#include "server/base/key_index.h"

#include <stdlib.h>

#include "server/base/allocate.h"

struct KeyIndexSlot {
    uint64_t key;
    uint32_t id;
};

/* The slot that holds the key, or the empty one where it would go. The multiplication spreads
 * consecutive keys. */
static KeyIndexSlot *slot_of(const KeyIndex *index, uint64_t key)
{
    uint32_t at = (uint32_t)(key * 0x9e3779b97f4a7c15 >> 32) % index->capacity;
    while (index->slots[at].key != 0 && index->slots[at].key != key)
        at = (at + 1) % index->capacity;
    return &index->slots[at];
}

static void grow(KeyIndex *index)
{
    KeyIndex old = *index;
    index->capacity = 2 * old.capacity + 8;
    index->slots = allocate(index->capacity * sizeof *index->slots);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key != 0)
            *slot_of(index, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
}

void key_index_set(KeyIndex *index, uint64_t key, uint32_t id)
{
    if (key == 0)
        return;
    if (2 * index->count >= index->capacity)
        grow(index);
    KeyIndexSlot *slot = slot_of(index, key);
    index->count += slot->key == 0;
    *slot = (KeyIndexSlot){key, id};
}

uint32_t key_index_find(const KeyIndex *index, uint64_t key)
{
    return index->count > 0 ? slot_of(index, key)->id : 0;
}

void key_index_clear(KeyIndex *index)
{
    free(index->slots);
    *index = (KeyIndex){0};
}
