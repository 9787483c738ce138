#include "proto/record.h"

enum {
    KIND_BITS = 2,
};

bool record_take(Bytes *rest, Record *record)
{
    BitReader reader = {.bytes = *rest};
    if (reader.bytes.size > MAX_RECORD_HEADER)
        reader.bytes.size = MAX_RECORD_HEADER;
    uint64_t header = bits_read_varint(&reader);
    size_t start = reader.position / 8;
    size_t size = (size_t)(header >> KIND_BITS);
    if (reader.failed || size > rest->size - start || start + size > MAX_RECORD_SIZE)
        return false;
    *record = (Record){(RecordKind)(header % (1 << KIND_BITS)), {rest->data + start, size}};
    *rest = (Bytes){rest->data + start + size, rest->size - start - size};
    return true;
}

BitWriter record_begin(uint8_t *buffer, size_t capacity)
{
    size_t usable = capacity < MAX_RECORD_SIZE ? capacity : MAX_RECORD_SIZE;
    return bits_writer(buffer + MAX_RECORD_HEADER, usable - MAX_RECORD_HEADER);
}

Bytes record_end(BitWriter *body, RecordKind kind)
{
    size_t size = bits_finish(body).size;
    if (body->overflowed)
        return (Bytes){0};
    uint8_t bytes[MAX_RECORD_HEADER];
    BitWriter header = bits_writer(bytes, sizeof bytes);
    bits_write_varint(&header, (uint64_t)size << KIND_BITS | kind);
    uint8_t *start = body->data - header.size;
    memory_copy(start, bytes, header.size);
    return (Bytes){start, header.size + size};
}

bool record_keyframe_tick(Record keyframe, int64_t *tick)
{
    BitReader reader = {.bytes = keyframe.body};
    uint64_t value = bits_read_varint(&reader);
    *tick = value <= MAX_TICK ? (int64_t)value : 0;
    return !reader.failed && value <= MAX_TICK;
}
