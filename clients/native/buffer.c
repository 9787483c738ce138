#include "clients/native/buffer.h"

#include <stdlib.h>

bool buffer_add(ByteBuffer *buffer, Bytes bytes, size_t limit)
{
    size_t size = buffer->size + bytes.size;
    if (size > limit)
        return false;
    if (size > buffer->capacity) {
        uint8_t *data = realloc(buffer->data, 2 * size);
        if (!data)
            return false;
        buffer->data = data;
        buffer->capacity = 2 * size;
    }
    if (bytes.size > 0)
        memory_copy(buffer->data + buffer->size, bytes.data, bytes.size);
    buffer->size = size;
    return true;
}

Bytes buffer_bytes(const ByteBuffer *buffer)
{
    return (Bytes){buffer->data ? buffer->data : (const uint8_t *)"", buffer->size};
}

void buffer_clear(ByteBuffer *buffer)
{
    free(buffer->data);
    *buffer = (ByteBuffer){0};
}
