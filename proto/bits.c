#include "proto/bits.h"

enum {
    MAX_VARINT_BYTES = 10,
};

static uint64_t low_bits(uint64_t value, unsigned count)
{
    return count < 64 ? value & ((UINT64_C(1) << count) - 1) : value;
}

/* The place of the highest one in a value that is not 0. */
static unsigned top_bit(uint64_t value)
{
    return 63 - (unsigned)__builtin_clzll(value);
}

static uint64_t fail(BitReader *reader)
{
    reader->failed = true;
    return 0;
}

void bits_write(BitWriter *writer, uint64_t value, unsigned count)
{
    if (count > 32) {
        bits_write(writer, value, 32);
        value >>= 32;
        count -= 32;
    }
    writer->pending |= low_bits(value, count) << writer->pending_count;
    for (writer->pending_count += count; writer->pending_count >= 8; writer->pending_count -= 8) {
        if (writer->size < writer->capacity)
            writer->data[writer->size++] = (uint8_t)writer->pending;
        else
            writer->overflowed = true;
        writer->pending >>= 8;
    }
}

uint64_t bits_read(BitReader *reader, unsigned count)
{
    if (reader->failed || count > reader->bytes.size * 8 - reader->position)
        return fail(reader);
    uint64_t value = 0;
    for (unsigned done = 0; done < count;) {
        size_t position = reader->position + done;
        value |= (uint64_t)(reader->bytes.data[position / 8] >> (position % 8)) << done;
        done += 8 - position % 8;
    }
    reader->position += count;
    return low_bits(value, count);
}

void bits_write_count(BitWriter *writer, uint32_t count)
{
    uint64_t number = (uint64_t)count + 1;
    unsigned length = top_bit(number);
    bits_write(writer, (number << 1 | 1) << length, 2 * length + 1);
}

uint32_t bits_read_count(BitReader *reader)
{
    unsigned length = 0;
    while (bits_read(reader, 1) == 0) {
        if (++length == 32)
            return (uint32_t)fail(reader);
    }
    uint64_t number = UINT64_C(1) << length | bits_read(reader, length);
    return reader->failed ? 0 : (uint32_t)(number - 1);
}

void bits_write_change(BitWriter *writer, int64_t change)
{
    uint64_t size = change < 0 ? 0 - (uint64_t)change : (uint64_t)change;
    unsigned shift = (unsigned)__builtin_ctzll(size);
    unsigned span = top_bit(size) - shift;
    bits_write(writer, change < 0, 1);
    bits_write_count(writer, shift);
    bits_write_count(writer, span);
    if (span > 1)
        bits_write(writer, size >> (shift + 1), span - 1);
}

int64_t bits_read_change(BitReader *reader)
{
    bool negative = bits_read(reader, 1);
    uint32_t shift = bits_read_count(reader);
    uint32_t span = bits_read_count(reader);
    if (shift > 63 || span > 63 - shift)
        return (int64_t)fail(reader);
    uint64_t middle = span > 1 ? bits_read(reader, span - 1) : 0;
    uint64_t size = (UINT64_C(1) << span | middle << 1 | 1) << shift;
    return reader->failed ? 0 : (int64_t)(negative ? 0 - size : size);
}

void bits_write_varint(BitWriter *writer, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        bits_write(writer, value | 0x80, 8);
    bits_write(writer, value, 8);
}

uint64_t bits_read_varint(BitReader *reader)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < MAX_VARINT_BYTES; i++) {
        uint64_t byte = bits_read(reader, 8);
        value |= (byte & 0x7f) << (7 * i);
        if (byte < 0x80)
            return reader->failed ? 0 : value;
    }
    return fail(reader);
}

static void pad(BitWriter *writer)
{
    bits_write(writer, 0, (8 - writer->pending_count) % 8);
}

void bits_write_bytes(BitWriter *writer, Bytes bytes)
{
    bits_write_varint(writer, bytes.size);
    pad(writer);
    if (bytes.size > writer->capacity - writer->size) {
        writer->overflowed = true;
    } else if (bytes.size > 0) {
        memory_copy(writer->data + writer->size, bytes.data, bytes.size);
        writer->size += bytes.size;
    }
}

Bytes bits_read_bytes(BitReader *reader)
{
    uint64_t size = bits_read_varint(reader);
    size_t start = (reader->position + 7) / 8;
    if (reader->failed || size > reader->bytes.size - start) {
        fail(reader);
        return (Bytes){0};
    }
    reader->position = (start + (size_t)size) * 8;
    return (Bytes){reader->bytes.data + start, (size_t)size};
}

Bytes bits_finish(BitWriter *writer)
{
    pad(writer);
    return (Bytes){writer->data, writer->overflowed ? 0 : writer->size};
}
