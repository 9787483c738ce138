/* The record that opens a stream: a world's field table, by which any client can read the rest. */
#pragma once

#include "common/world.h"
#include "proto/protocol.h"
#include "proto/record.h"

enum {
    STREAM_FORMAT = 1,
    MAX_TABLE_FIELDS = 256,
    MAX_TABLE_DEPTH = 4,
    MAX_TABLE_TEXT = 4096,
    MAX_TABLE_NAMES = 256,
};

/* A table as it was read, with offsets of its own. It points into itself, so it must not move. */
typedef struct FieldTable {
    char world[WORLD_NAME_SIZE];
    char mode[WORLD_NAME_SIZE];
    uint32_t rules;
    size_t state_size; /* at most MAX_STATE_SIZE */
    Field fields[MAX_TABLE_FIELDS];
    const char *enum_names[MAX_TABLE_NAMES];
    char text[MAX_TABLE_TEXT];
} FieldTable;

/* A whole record within `buffer`, which has MAX_RECORD_SIZE bytes. */
Bytes field_table_write(const World *world, uint8_t *buffer);

/* False for a damaged body, a later format, or a table past the limits above. */
bool field_table_read(FieldTable *table, Bytes body);

/* Whether two tables would be written alike, whatever their offsets and bounds. */
bool field_tables_match(const Field *a, const Field *b);
