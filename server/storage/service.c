#include "server/storage/service.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/storage/sqlite_store.h"
#include "server/storage/storage.h"

typedef struct Restoring {
    Recorder *recorder;
    bool done;
} Restoring;

/* A room that cannot be restored stays in the store, for another release may know better. */
static void restore_rooms(void *context, const StoreReply *reply)
{
    Restoring *restoring = context;
    restoring->done = true;
    if (reply->status != STORE_OK)
        log_error("cannot read the saved rooms: %s", reply->problem);
    size_t restored = 0;
    for (size_t i = 0; i < reply->count; i++) {
        const SavedRoom *room = &reply->rooms[i];
        const char *problem = recorder_restore(restoring->recorder, room, room->fence, clock_ms());
        if (problem != NULL)
            log_warn("cannot restore room %s: %s", room->name, problem);
        restored += problem == NULL;
    }
    if (restored > 0)
        log_info("restored %zu room%s", restored, restored == 1 ? "" : "s");
}

static bool start(Server *server, void **self)
{
    if (server->settings->redis != NULL)
        return true;
    const char *folder = server->settings->data;
    char problem[DATABASE_PROBLEM_SIZE];
    Store *store = sqlite_store_open(server->loop, folder, storage_caps(server->settings), problem);
    if (store == NULL) {
        log_error("--data: %s", problem);
        return false;
    }
    Storage *storage = storage_start(
        server,
        &(StorageDef){.store = store, .durable = folder != NULL, .in_memory = folder == NULL});
    if (problem[0] != '\0')
        storage_report_failure(storage, problem);

    Restoring restoring = {.recorder = storage_recorder(storage)};
    store_read(store, (StoreQuery){.kind = READ_ROOMS}, restore_rooms, &restoring);
    while (!restoring.done)
        uv_run(server->loop, UV_RUN_ONCE);
    *self = storage;
    return true;
}

static const char *impaired(void *self)
{
    return storage_is_failing(self) ? "games cannot be saved" : NULL;
}

static void stop(void *self)
{
    storage_stop(self, NULL);
}

static void destroy(void *self)
{
    storage_destroy(self);
}

const Service STORAGE_SERVICE = {
    .start = start, .impaired = impaired, .stop = stop, .destroy = destroy};
