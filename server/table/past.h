/* What of a table is certain, for its recording and its checkpoint. */
#pragma once

#include "server/base/archive.h"
#include "server/table/definitions.h"

/* The newest tick that no late input can change. */
int64_t table_final_tick(const Table *table);
/* Makes every tick so far final. */
void table_settle(Table *table);
/* The state at the final tick or a later one. It is the table's own, or else a copy in `space`. */
const void *table_state_at(const Table *table, int64_t tick, AnyState *space);
/* The record of a final tick among the last MAX_OPEN_TICKS + 1, in a stream of final ticks alone.
 * Nothing if the record that was sent for that tick will do, and `has_sent` says that it is still
 * at hand. `buffer` has MAX_RECORD_SIZE bytes. */
Bytes table_final_record(const Table *table, int64_t tick, bool keyframe, bool has_sent,
                         uint8_t *buffer);

/* The state to save beside table_archive: the newest that is final and has the present seats. A
 * panel's is its newest, so that all the panels of a game are saved at one tick. */
const void *table_saved_state(const Table *table, AnyState *space);
/* Whether the world's `check` has refused the state that it was to go on from. Ask after
 * table_archive, since the state of a game that had failed need not pass. */
bool table_was_refused(const Table *table);
/* Saves or loads all but the state. A table that is loaded goes on with its people absent. */
void table_archive(Table *table, Archive *archive);

/* What a checkpoint of version 1 or 2 tells of a table. */
typedef struct OldTable {
    Occupant occupants[MAX_SEATS];
    uint32_t guests[MAX_SEATS], banked[MAX_SEATS];
    uint32_t leaver_count;
    Leaver leavers[MAX_LEAVERS];
    const char *game_id;
    bool finished;
} OldTable;

/* Loads that in place of table_archive. */
void table_upgrade(Table *table, const OldTable *old);
