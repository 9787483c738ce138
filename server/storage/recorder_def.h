#pragma once

#include "server/hub/observer.h"
#include "server/storage/store.h"

typedef struct Recorder Recorder;

typedef struct WriteReport {
    const char *room;
    uint64_t fence;
    bool has_result;
    const StoreReply *reply;
} WriteReport;

typedef struct RecorderDef {
    Hub *hub;
    Store *store;
    bool checkpoints; /* false if the store dies with the process, so that they would be no use */
    uint64_t max_recording_bytes; /* of one game */
    uint64_t max_total_bytes;     /* of all games in progress; 0 is no limit */

    void *context; /* for those below */
    void (*random)(void *context, void *bytes, size_t size);
    double (*wall_clock_ms)(void *context); /* since 1970 */
    /* Hears how each write went, and may call into the hub. May be NULL. */
    void (*written)(void *context, const WriteReport *report);
    /* Hears the JSON of each result, or party, that will never be stored. May be NULL. */
    void (*lost)(void *context, const char *json);
    /* Hears that recorder_update is needed. May be NULL. */
    void (*woken)(void *context);
} RecorderDef;

/* Called exactly once, with STORE_OK if all is durable, and else STORE_FAILED or STORE_FENCED. It
 * may call into the hub. */
typedef void SaveCallback(void *context, StoreStatus status);
