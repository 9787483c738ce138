/*
 * A stored recording names nobody: it says which guest sat where, and its result has the names. So
 * no recording is rewritten when a name is replaced. This joins the two into a replay file.
 */
#pragma once

#include "server/base/buffer.h"
#include "server/table/table.h"

/* The note that stands in a recording for a roster. It must be the first record of its block.
 * `scratch` has MAX_RECORD_SIZE bytes. */
Bytes replay_file_seating_note(const Table *table, uint8_t *scratch);

/* `result` is the stored JSON. A recording of an earlier release, which holds its names, is given
 * as it is. Free the file with buffer_free. */
Buffer replay_file_create(Bytes recording, const char *result);
