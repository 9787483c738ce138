/* Bytes that grow up to a limit. All zeroes is an empty one. */
#pragma once

#include "common/memory.h"

typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* False, with nothing added, if the buffer would pass `limit` or memory has run out. */
bool buffer_add(Buffer *buffer, Bytes bytes, size_t limit);
Bytes buffer_bytes(const Buffer *buffer);
void buffer_clear(Buffer *buffer);
