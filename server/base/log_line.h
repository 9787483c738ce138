/* Formats one line of the log, as text or JSON. Line breaks and terminal controls are escaped. */
#pragma once

#include <cJSON.h>

#include "common/memory.h"

enum {
    LOG_LINE_SIZE = 2048, /* under PIPE_BUF, so the lines of several processes never mix */
};

typedef struct LogEntry {
    const char *level;
    const char *message; /* with `facts`, an event's name */
    const cJSON *facts;  /* or NULL */
    uint64_t dropped;    /* lines like it that were left out before it */
} LogEntry;

/* Writes the line with a timestamp, and returns its length. Long texts are cut, but JSON stays
 * valid. */
size_t log_line_write(const LogEntry *entry, bool is_json, char buffer[LOG_LINE_SIZE]);
