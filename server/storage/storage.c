#include "server/storage/storage.h"

#include "server/base/allocate.h"
#include "server/base/entropy.h"
#include "server/base/log.h"
#include "server/storage/routes.h"
#include "server/storage/sweeper.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MEBIBYTE (UINT64_C(1) << 20)
#define MAX_RECORDING_BYTES (8 * MEBIBYTE - 256 * 1024) /* leaves room for the last keyframe */

struct Storage {
    StorageDef def;
    Server *server;
    Recorder *recorder;
    StorageRoutes routes;
    Sweeper sweeper;
    uv_timer_t timer;
    void (*stopped)(void *context);

    bool failing;
    char problem[256];
    uint64_t writes, failures, fenced, results;
};

StoreCaps storage_caps(const Settings *settings)
{
    return (StoreCaps){.replays = settings->max_replays,
                       .replay_bytes = settings->max_replay_mib * MEBIBYTE,
                       .parties = settings->max_parties,
                       .party_bytes = settings->max_party_mib * MEBIBYTE,
                       .results = settings->max_results,
                       .seconds = (uint64_t)settings->keep_days * DAY_S};
}

static double wall_clock_ms(void *context)
{
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec * 1000 + (double)now.tv_nsec / 1e6;
}

void storage_report_failure(Storage *storage, const char *problem)
{
    if (!storage->failing || strncmp(problem, storage->problem, sizeof storage->problem - 1) != 0)
        log_error("cannot save games: %s. Play goes on, and saving is tried again", problem);
    snprintf(storage->problem, sizeof storage->problem, "%s", problem);
    storage->failing = true;
    storage->failures++;
}

static void on_written(void *context, const WriteReport *report)
{
    Storage *storage = context;
    StoreStatus status = report->reply->status;
    if (status == STORE_FAILED) {
        storage_report_failure(storage, report->reply->problem);
    } else if (status == STORE_FENCED) {
        storage->fenced++;
        if (storage->def.fenced != NULL)
            storage->def.fenced(storage->def.context, report->room, report->fence);
    } else if (status == STORE_OK) {
        if (storage->failing)
            log_info("games are being saved again");
        storage->failing = false;
        storage->writes++;
        storage->results += report->has_result;
    }
}

static void on_lost(void *context, const char *json)
{
    Storage *storage = context;
    log_kind(LOG_LEVEL_ERROR, NULL, "this result could not be saved, and is lost: %s", json);
    storage->server->lost_data = true;
}

static void write_metrics(void *context, MetricsPage *page)
{
    const Storage *storage = context;
    metrics_gauge(page, "carom_storage_failing", "1 while the last write to storage has failed.",
                  storage->failing);
    metrics_counter(page, "carom_storage_writes_total", "Writes of one room that were stored.",
                    (double)storage->writes);
    metrics_counter(page, "carom_storage_errors_total", "Writes to storage that failed.",
                    (double)storage->failures);
    metrics_counter(page, "carom_storage_fenced_total",
                    "Writes refused because the room has a later owner.", (double)storage->fenced);
    metrics_counter(page, "carom_storage_results_total", "Finished games that were stored.",
                    (double)storage->results);
    metrics_counter(page, "carom_storage_skipped_ticks_total",
                    "Ticks left out of recordings that had reached a limit.",
                    (double)recorder_skipped_ticks(storage->recorder));
}

static void on_second(uv_timer_t *timer)
{
    Storage *storage = timer->data;
    if (!recorder_update(storage->recorder))
        uv_timer_stop(timer);
}

static void on_woken(void *context)
{
    Storage *storage = context;
    if (!uv_is_active((uv_handle_t *)&storage->timer))
        uv_timer_start(&storage->timer, on_second, 1000, 1000);
}

Storage *storage_start(Server *server, const StorageDef *def)
{
    Storage *storage = allocate(sizeof *storage);
    storage->def = *def;
    storage->server = server;
    server->store = def->store;
    StoreCaps caps = storage_caps(server->settings);
    bool keeps_replays = caps.replays > 0 && caps.replay_bytes > 0;
    uint64_t most =
        caps.replay_bytes / 2 < MAX_RECORDING_BYTES ? caps.replay_bytes / 2 : MAX_RECORDING_BYTES;
    storage->recorder = recorder_create(&(RecorderDef){
        .hub = server->hub,
        .store = def->store,
        .checkpoints = def->durable,
        .max_recording_bytes = keeps_replays ? most : 0,
        .max_total_bytes = def->in_memory ? caps.replay_bytes : 0,
        .context = storage,
        .random = entropy_fill,
        .wall_clock_ms = wall_clock_ms,
        .written = on_written,
        .lost = on_lost,
        .woken = on_woken,
    });
    storage->routes = (StorageRoutes){def->store, storage->recorder};
    storage_add_routes(server->routes, &storage->routes);
    metrics_add_source(server->metrics, write_metrics, storage);
    uv_timer_init(server->loop, &storage->timer);
    storage->timer.data = storage;
    sweeper_start(&storage->sweeper, server->loop, def->store);
    return storage;
}

bool storage_is_failing(const Storage *storage)
{
    return storage->failing;
}

Recorder *storage_recorder(const Storage *storage)
{
    return storage->recorder;
}

static void on_all_saved(void *context, StoreStatus status)
{
    Storage *storage = context;
    if (status == STORE_FAILED) {
        log_error("not every game could be saved before stopping");
        /* In a cluster they go on elsewhere. */
        storage->server->lost_data |= storage->def.fenced == NULL;
    }
    store_close(storage->def.store);
    if (storage->stopped != NULL)
        storage->stopped(storage->def.context);
}

void storage_stop(Storage *storage, void (*stopped)(void *context))
{
    storage->stopped = stopped;
    uv_close((uv_handle_t *)&storage->timer, NULL);
    sweeper_stop(&storage->sweeper);
    if (storage->def.store->prepare_to_close != NULL)
        storage->def.store->prepare_to_close(storage->def.store);
    recorder_save_all(storage->recorder, on_all_saved, storage);
}

void storage_destroy(Storage *storage)
{
    recorder_destroy(storage->recorder);
    free(storage);
}
