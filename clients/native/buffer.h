/* Bytes that grow up to a limit. All zeroes is an empty one. */
#pragma once

#include "common/memory.h"

typedef struct ByteBuffer {
    uint8_t *data;
    size_t size, capacity;
} ByteBuffer;

/* False, with nothing added, if the buffer would pass `limit` or memory has run out. */
bool buffer_add(ByteBuffer *buffer, Bytes bytes, size_t limit);
Bytes buffer_bytes(const ByteBuffer *buffer);
void buffer_clear(ByteBuffer *buffer);
