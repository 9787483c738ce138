/* A growable byte buffer. All zeroes is an empty buffer. */
#pragma once

#include "common/memory.h"

typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, Bytes bytes);
/* Takes `count` bytes off the front. */
void buffer_drop(Buffer *buffer, size_t count);
/* Leaves it empty. */
void buffer_free(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}
