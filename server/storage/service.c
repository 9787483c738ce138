#include "server/storage/service.h"

#include <stdlib.h>

#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/storage/crash_file.h"
#include "server/storage/sqlite_store.h"
#include "server/storage/storage.h"

typedef struct LocalStorage {
    Server *server;
    Storage *storage;
    CrashFile crashes;
    bool restored, unreadable;
} LocalStorage;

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
    LocalStorage *local = context;
    local->unreadable = reply->status != STORE_OK;
    if (local->unreadable)
        log_error("cannot read the saved rooms: %s", reply->problem);
    size_t restored = 0;
    for (size_t i = 0; i < reply->count; i++) {
        SavedRoom room = reply->rooms[i];
        room.crashes = crash_file_count(&local->crashes, room.name);
        const char *problem =
            recorder_restore(storage_recorder(local->storage), &room, room.fence, clock_ms());
        if (problem != NULL) {
            log_warn("cannot restore room %s: %s. It stays saved, and keeps its name", room.name,
                     problem);
            hold_name(local->server, room.name);
        }
        restored += problem == NULL && room.crashes < MAX_CRASHES;
    }
    if (restored > 0)
        log_info("restored %zu room%s", restored, restored == 1 ? "" : "s");
    local->restored = true;
}

static void *on_opened(void *context, Room *room)
{
    LocalStorage *local = context;
    if (local->restored)
        crash_file_forget(&local->crashes, room_image(room).name);
    return NULL;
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

    LocalStorage *local = *self = allocate(sizeof *local);
    local->server = server;
    local->storage = storage;
    if (folder != NULL)
        crash_file_open(&local->crashes, folder);
    if (local->crashes.lines[0] != '\0')
        hub_observe(server->hub, &(Observer){.context = local, .opened = on_opened});
    store_read(store, (StoreQuery){.kind = READ_ROOMS}, restore_rooms, local);
    while (!local->restored)
        uv_run(server->loop, UV_RUN_ONCE);
    /* New rooms would replace those that were not read. A full disk may have no database yet. */
    if (local->unreadable && problem[0] == '\0') {
        log_error("the database is damaged. " DATABASE_CURE);
        return false;
    }
    return true;
}

static const char *impaired(void *self)
{
    const LocalStorage *local = self;
    return storage_is_failing(local->storage) ? "games cannot be saved" : NULL;
}

static void stop(void *self)
{
    const LocalStorage *local = self;
    storage_stop(local->storage, NULL);
}

static void destroy(void *self)
{
    LocalStorage *local = self;
    crash_file_close(&local->crashes);
    storage_destroy(local->storage);
    free(local);
}

const Service STORAGE_SERVICE = {
    .start = start, .impaired = impaired, .stop = stop, .destroy = destroy};
