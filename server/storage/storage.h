/* Storage as a part of the server: a store, a recorder, and their routes, logs and metrics. */
#pragma once

#include "server/service.h"
#include "server/storage/recorder.h"

typedef struct Storage Storage;

typedef struct StorageDef {
    Store *store;   /* the storage closes it */
    bool durable;   /* it outlives the process */
    bool in_memory; /* so the games in progress must keep to the cap on replays too */

    void *context;
    /* A write under `fence` was refused, as the room has a later owner. It may call into the hub,
     * and may be NULL. */
    void (*fenced)(void *context, const char *room, uint64_t fence);
} StorageDef;

/* As the flags set it. */
StoreCaps storage_caps(const Settings *settings);

/* Call it before there are rooms. */
Storage *storage_start(Server *server, const StorageDef *def);
Recorder *storage_recorder(const Storage *storage);
bool storage_is_failing(const Storage *storage);
/* Logs and counts it, as a write that failed. */
void storage_report_failure(Storage *storage, const char *problem);

/* Saves the rooms that are left, closes the store, and then calls `stopped`, which may be NULL,
 * with the def's context. That may happen at once. */
void storage_stop(Storage *storage, void (*stopped)(void *context));
/* Once the loop has ended. */
void storage_destroy(Storage *storage);
