#include "server/base/buffer.h"

#include "server/base/allocate.h"

#include <stdlib.h>

void buffer_add(Buffer *buffer, Bytes bytes)
{
    if (bytes.size == 0)
        return;
    size_t size = buffer->size + bytes.size;
    if (size > buffer->capacity) {
        buffer->capacity = size + size / 4;
        buffer->data = reallocate(buffer->data, buffer->capacity);
    }
    memory_copy(buffer->data + buffer->size, bytes.data, bytes.size);
    buffer->size = size;
}

void buffer_drop(Buffer *buffer, size_t count)
{
    if (count == 0)
        return;
    buffer->size -= count;
    memory_move(buffer->data, buffer->data + count, buffer->size);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
