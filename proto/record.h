/*
 * The binary stream is a run of records. A WebSocket message holds whole ones, and a replay or a
 * checkpoint holds the same. Their headers are enough to count ticks and to find keyframes.
 */
#pragma once

#include "proto/bits.h"

typedef enum RecordKind {
    RECORD_DELTA,    /* the next tick, as changes to the guess */
    RECORD_KEYFRAME, /* a tick's number, and all that the deltas after it need */
    RECORD_TABLE,    /* the world, its rules version and its fields */
    RECORD_NOTE,     /* anything else; its first byte is its kind, and readers skip unknown kinds */
} RecordKind;

typedef struct Record {
    RecordKind kind;
    Bytes body;
} Record;

enum {
    MAX_RECORD_HEADER = 3,
    MAX_RECORD_SIZE = 64 * 1024, /* with its header */
};

/* Small enough that a double holds any tick exactly, with room to spare. */
#define MAX_TICK (INT64_C(1) << 52)

/* Takes the first record off `rest`. False, leaving `rest` alone, if it holds no whole one. */
bool record_take(Bytes *rest, Record *record);

/* Starts a record's body in `buffer`. record_end then adds the header in the same buffer. */
BitWriter record_begin(uint8_t *buffer, size_t capacity);
/* The record, which need not start at the buffer's first byte. Empty if it did not fit. */
Bytes record_end(BitWriter *body, RecordKind kind);

/* False if the body does not begin as a keyframe's does. */
bool record_keyframe_tick(Record keyframe, int64_t *tick);
