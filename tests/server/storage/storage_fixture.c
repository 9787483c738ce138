#include "tests/server/storage/storage_fixture.h"

#include "common/random.h"
#include "common/worlds/breakout/arcade/level_set.h"
#include "server/base/allocate.h"
#include "server/storage/replay_file.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef struct Pending {
    StorageFixture *storage;
    StoreCallback *done;
    void *context;
    bool fails;
} Pending;

static void on_answer(void *context, const StoreReply *reply)
{
    Pending *pending = context;
    pending->storage->unanswered--;
    pending->done(pending->context,
                  pending->fails ? &(StoreReply){.status = STORE_FAILED, .problem = "a fault"}
                                 : reply);
    free(pending);
}

static void write_with_faults(Store *store, const RoomWrite *write, StoreCallback *done,
                              void *context)
{
    StorageFixture *storage = (StorageFixture *)store;
    Pending *pending = allocate(sizeof *pending);
    *pending = (Pending){storage, done, context, storage->fault != FAULT_NONE};
    storage->unanswered++;
    storage->writes++;
    storage->contents_written += write->has_content;
    if (write->chunk.size > storage->largest_chunk)
        storage->largest_chunk = write->chunk.size;
    RoomWrite passed =
        storage->fault == FAULT_REFUSED ? (RoomWrite){.room = "", .game = ""} : *write;
    passed.urgent = true;
    store_write(storage->backend->store, &passed, on_answer, pending);
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    StorageFixture *storage = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_bits(2, 0, storage->draws++);
}

static double wall_clock_ms(void *context)
{
    return ((StorageFixture *)context)->wall_clock_ms;
}

static void start_hub(StorageFixture *storage)
{
    storage->rig = rig_create(DEFAULT_LIMITS);
    storage->rig->levels = buffer_bytes(&storage->levels);
    storage->rig->draws = storage->draws;
    storage->def.hub = storage->rig->hub;
    storage->recorder = recorder_create(&storage->def);
}

static void stop_hub(StorageFixture *storage)
{
    storage_fixture_settle(storage);
    recorder_destroy(storage->recorder);
    rig_destroy(storage->rig);
}

StorageFixture *storage_fixture_create(BackendKind kind, RecorderDef limits)
{
    StorageFixture *storage = allocate(sizeof *storage);
    storage->store.write = write_with_faults;
    storage->backend = backend_create(
        kind,
        (StoreCaps){.parties = 2, .party_bytes = 1 << 30, .replays = 100, .replay_bytes = 1 << 30});
    storage->wall_clock_ms = 1.8e12;
    storage->def =
        (RecorderDef){.store = &storage->store,
                      .checkpoints = true,
                      .max_recording_bytes =
                          limits.max_recording_bytes > 0 ? limits.max_recording_bytes : UINT32_MAX,
                      .max_total_bytes = limits.max_total_bytes,
                      .context = storage,
                      .random = fill_randomly,
                      .wall_clock_ms = wall_clock_ms};

    Level level = {.name = "Bombs"};
    uint8_t packed[MAX_PACKED_LEVEL];
    for (int column = 0; column < LEVEL_COLUMNS; column++)
        level.bricks[10 * LEVEL_COLUMNS + column] = BRICK_BOMB;
    buffer_add(&storage->levels, bytes_of_string(LEVEL_SET_HEADER));
    buffer_add(&storage->levels, level_pack(&level, packed));
    start_hub(storage);
    return storage;
}

void storage_fixture_destroy(StorageFixture *storage)
{
    stop_hub(storage);
    backend_destroy(storage->backend);
    buffer_free(&storage->levels);
    free(storage);
}

void storage_fixture_settle(StorageFixture *storage)
{
    RUN_UNTIL(&storage->backend->loop, storage->unanswered == 0);
}

void storage_fixture_run(StorageFixture *storage, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        storage->wall_clock_ms += 1000.0 / TICKS_PER_SECOND;
        uint64_t before = hub_stats(storage->rig->hub).ticks;
        while (hub_stats(storage->rig->hub).rooms > 0 &&
               hub_stats(storage->rig->hub).ticks == before)
            rig_run_ticks(storage->rig, 1);
        if (before % TICKS_PER_SECOND == 0)
            recorder_update(storage->recorder);
        if (!storage->stalled)
            storage_fixture_settle(storage);
    }
}

typedef struct Restoring {
    StorageFixture *storage;
    uint64_t fence;
} Restoring;

static void restore(void *context, const StoreReply *reply)
{
    const Restoring *restoring = context;
    StorageFixture *storage = restoring->storage;
    for (size_t i = 0; i < reply->count; i++) {
        const char *problem = recorder_restore(storage->recorder, &reply->rooms[i],
                                               restoring->fence, storage->rig->now_ms);
        if (problem != NULL)
            fail_msg("room %s was not restored: %s", reply->rooms[i].name, problem);
    }
}

void storage_fixture_crash(StorageFixture *storage, double downtime_ms, uint64_t fence)
{
    stop_hub(storage);
    backend_reopen(storage->backend);
    storage->wall_clock_ms += downtime_ms;
    storage->fault = FAULT_NONE;
    storage->stalled = false;
    storage->draws += 1000;
    start_hub(storage);
    backend_read(storage->backend, (StoreQuery){.kind = READ_ROOMS}, restore,
                 &(Restoring){storage, fence});
    storage_fixture_settle(storage);
}

RoomImage storage_fixture_image(const StorageFixture *storage, const char *room)
{
    const Room *found = hub_find_room(storage->rig->hub, room);
    assert_non_null(found);
    return room_image(found);
}

bool storage_fixture_is_over(const StorageFixture *storage, const char *room)
{
    RoomImage image = storage_fixture_image(storage, room);
    return world_outcome(image.world, image.state).over;
}

static void keep_file(void *file, const StoreReply *reply)
{
    *(Buffer *)file = replay_file_create(reply->file, reply->json);
}

Buffer storage_fixture_replay(StorageFixture *storage, const char *id)
{
    Buffer file = {0};
    backend_read(storage->backend, (StoreQuery){.kind = READ_REPLAY, .key = id}, keep_file, &file);
    return file;
}

static void keep_count(void *count, const StoreReply *reply)
{
    *(size_t *)count = reply->count;
}

size_t storage_fixture_count(StorageFixture *storage, ReadKind kind)
{
    size_t count = 0;
    backend_read(storage->backend, (StoreQuery){.kind = kind, .limit = 1000}, keep_count, &count);
    return count;
}
