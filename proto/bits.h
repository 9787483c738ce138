/*
 * Bits packed into bytes, least significant first. Running off the end sets a flag that sticks, so
 * callers check once, when they are done.
 */
#pragma once

#include "common/memory.h"

typedef struct BitWriter {
    uint8_t *data;
    size_t capacity, size;
    uint64_t pending;
    unsigned pending_count;
    bool overflowed;
} BitWriter;

typedef struct BitReader {
    Bytes bytes;
    size_t position; /* in bits */
    bool failed;     /* from then on, everything reads as 0 */
} BitReader;

static inline BitWriter bits_writer(uint8_t *data, size_t capacity)
{
    return (BitWriter){.data = data, .capacity = capacity};
}

/* The low `count` bits of `value`, up to 64. */
void bits_write(BitWriter *writer, uint64_t value, unsigned count);
uint64_t bits_read(BitReader *reader, unsigned count);

/* A count below 2³² - 1 in the Exp-Golomb code, where 0 takes one bit. */
void bits_write_count(BitWriter *writer, uint32_t count);
uint32_t bits_read_count(BitReader *reader);

/* A non-zero difference, written as its sign and the bits between its lowest and highest set bit.
 * That is short for a small number, and also for one with many trailing zeroes. */
void bits_write_change(BitWriter *writer, int64_t change);
int64_t bits_read_change(BitReader *reader);

/* Seven bits to a byte, low ones first; the top bit of a byte says that another follows. */
void bits_write_varint(BitWriter *writer, uint64_t value);
uint64_t bits_read_varint(BitReader *reader);

/* A varint size and that many bytes, which begin on a byte boundary. */
void bits_write_bytes(BitWriter *writer, Bytes bytes);
Bytes bits_read_bytes(BitReader *reader);

/* Pads to a whole byte. Returns what was written, or nothing if it did not fit. */
Bytes bits_finish(BitWriter *writer);
