/* In an overview, this note says which table the records after it belong to. */
#pragma once

#include "proto/bits.h"
#include "proto/protocol.h"
#include "proto/record.h"

typedef struct HeatNote {
    uint64_t heat; /* from 1 */
    uint64_t count;
} HeatNote;

/* False for any other record. */
static inline bool heat_note_read(Record record, HeatNote *note)
{
    BitReader reader = {.bytes = record.body};
    if (record.kind != RECORD_NOTE || bits_read(&reader, 8) != NOTE_HEAT)
        return false;
    note->heat = bits_read_varint(&reader);
    note->count = bits_read_varint(&reader);
    return !reader.failed;
}
