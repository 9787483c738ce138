/*
 * Watches a hub's rooms and keeps them in a store: a checkpoint of each once a second, the
 * recording of its game, and the result when that ends. It does no I/O of its own, and whatever
 * the store fails to take, it offers again.
 *
 * Call these from outside the hub's callbacks.
 */
#pragma once

#include "server/storage/recorder_def.h"

enum {
    MAX_CRASHES = 2,
};

/* Becomes one of the hub's observers. */
Recorder *recorder_create(const RecorderDef *def);
/* Only once the store has answered everything, and the hub will call no observer again. */
void recorder_destroy(Recorder *recorder);

/* Opens a room as it was saved, under `fence`, and carries its recording on. Says what is wrong,
 * or returns NULL. `now_ms` is on the hub's clock. If a process has just crashed in the room, its
 * games are ended. After MAX_CRASHES it is removed from the store, and not opened. */
const char *recorder_restore(Recorder *recorder, const SavedRoom *saved, uint64_t fence,
                             double now_ms);

/* Saves every room, and all that closed rooms left to do. With nothing to save, it calls back at
 * once. */
void recorder_save_all(Recorder *recorder, SaveCallback *done, void *context);

/* Writes every open room and its standings again, for a store that may have lost them. */
void recorder_store_rooms_again(Recorder *recorder);

/* Tries again for rooms that have closed, and so no longer tick, and shares the memory for
 * recordings out anew. Call it about once a second, until it returns false. */
bool recorder_update(Recorder *recorder);

/* A party's standings, if the store is yet to get the newest. Valid until the loop turns. */
const PartyRecord *recorder_unstored_party(const Recorder *recorder, const char *id);

/* How many ticks were left out of recordings that had reached a limit. */
uint64_t recorder_skipped_ticks(const Recorder *recorder);
