#include "server/storage/service.h"

#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/storage/crash_file.h"
#include "server/storage/sqlite_store.h"
#include "server/storage/storage.h"

typedef struct Restoring {
    Server *server;
    Recorder *recorder;
    CrashFile crashes;
    bool done, unreadable;
} Restoring;

/* The room stays in the store, for another release may know better. A new room of its name would
 * be written over it. */
static void hold_name(Server *server, const char *name)
{
    size_t size = strlen(name) + 1;
    if (name_map_find(&server->held_names, name) == NULL)
        name_map_add(&server->held_names, memcpy(allocate(size), name, size));
}

static void restore_rooms(void *context, const StoreReply *reply)
{
    Restoring *restoring = context;
    restoring->done = true;
    restoring->unreadable = reply->status != STORE_OK;
    if (restoring->unreadable)
        log_error("cannot read the saved rooms: %s", reply->problem);
    size_t restored = 0;
    for (size_t i = 0; i < reply->count; i++) {
        SavedRoom room = reply->rooms[i];
        room.crashes = crash_file_count(&restoring->crashes, room.name);
        const char *problem = recorder_restore(restoring->recorder, &room, room.fence, clock_ms());
        if (problem != NULL) {
            log_warn("cannot restore room %s: %s. It stays saved, and keeps its name", room.name,
                     problem);
            hold_name(restoring->server, room.name);
        }
        restored += problem == NULL && room.crashes < MAX_CRASHES;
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
        log_error("cannot keep games and results: %s", problem);
        return false;
    }
    Storage *storage = storage_start(
        server,
        &(StorageDef){.store = store, .durable = folder != NULL, .in_memory = folder == NULL});
    if (problem[0] != '\0')
        storage_report_failure(storage, problem);

    Restoring restoring = {.server = server, .recorder = storage_recorder(storage)};
    if (folder != NULL)
        restoring.crashes = crash_file_open(folder);
    store_read(store, (StoreQuery){.kind = READ_ROOMS}, restore_rooms, &restoring);
    while (!restoring.done)
        uv_run(server->loop, UV_RUN_ONCE);
    *self = storage;
    /* New rooms would replace those that were not read. A full disk may have no database yet. */
    if (restoring.unreadable && problem[0] == '\0') {
        log_error("the database is damaged. " DATABASE_CURE);
        return false;
    }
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
