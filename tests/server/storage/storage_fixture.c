#include "tests/server/storage/storage_fixture.h"

#include "common/random.h"
#include "common/worlds/breakout/arcade/level_set.h"
#include "server/base/allocate.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef struct Pending {
    Studio *studio;
    StoreCallback *done;
    void *context;
    bool fails;
} Pending;

static void on_answer(void *context, const StoreReply *reply)
{
    Pending *pending = context;
    pending->studio->unanswered--;
    pending->done(pending->context,
                  pending->fails ? &(StoreReply){.status = STORE_FAILED, .problem = "a fault"}
                                 : reply);
    free(pending);
}

static void write_with_faults(Store *store, const RoomWrite *write, StoreCallback *done,
                              void *context)
{
    Studio *studio = (Studio *)store;
    Pending *pending = allocate(sizeof *pending);
    *pending = (Pending){studio, done, context, studio->fault != FAULT_NONE};
    studio->unanswered++;
    studio->writes++;
    studio->contents_written += write->has_content;
    if (write->chunk.size > studio->largest_chunk)
        studio->largest_chunk = write->chunk.size;
    RoomWrite passed =
        studio->fault == FAULT_REFUSED ? (RoomWrite){.room = "", .game = ""} : *write;
    passed.urgent = true;
    store_write(studio->backend->store, &passed, on_answer, pending);
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    Studio *studio = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_bits(2, 0, studio->draws++);
}

static double wall_clock_ms(void *context)
{
    return ((Studio *)context)->wall_clock_ms;
}

static void start_hub(Studio *studio)
{
    studio->rig = rig_create(DEFAULT_LIMITS);
    studio->rig->levels = buffer_bytes(&studio->levels);
    studio->rig->draws = studio->draws;
    studio->def.hub = studio->rig->hub;
    studio->recorder = recorder_create(&studio->def);
}

static void stop_hub(Studio *studio)
{
    studio_settle(studio);
    recorder_destroy(studio->recorder);
    rig_destroy(studio->rig);
}

Studio *studio_create(BackendKind kind, RecorderDef limits)
{
    Studio *studio = allocate(sizeof *studio);
    studio->store.write = write_with_faults;
    studio->backend = backend_create(
        kind,
        (StoreCaps){.parties = 2, .party_bytes = 1 << 30, .replays = 100, .replay_bytes = 1 << 30});
    studio->wall_clock_ms = 1.8e12;
    studio->def =
        (RecorderDef){.store = &studio->store,
                      .checkpoints = true,
                      .max_recording_bytes =
                          limits.max_recording_bytes > 0 ? limits.max_recording_bytes : UINT32_MAX,
                      .max_total_bytes = limits.max_total_bytes,
                      .context = studio,
                      .random = fill_randomly,
                      .wall_clock_ms = wall_clock_ms};

    Level level = {.name = "Bombs"};
    uint8_t packed[MAX_PACKED_LEVEL];
    for (int column = 0; column < LEVEL_COLUMNS; column++)
        level.bricks[10 * LEVEL_COLUMNS + column] = BRICK_BOMB;
    buffer_add(&studio->levels, bytes_of_string(LEVEL_SET_HEADER));
    buffer_add(&studio->levels, level_pack(&level, packed));
    start_hub(studio);
    return studio;
}

void studio_destroy(Studio *studio)
{
    stop_hub(studio);
    backend_destroy(studio->backend);
    buffer_free(&studio->levels);
    free(studio);
}

void studio_settle(Studio *studio)
{
    RUN_UNTIL(&studio->backend->loop, studio->unanswered == 0);
}

void studio_run(Studio *studio, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        studio->wall_clock_ms += 1000.0 / TICKS_PER_SECOND;
        uint64_t before = hub_stats(studio->rig->hub).ticks;
        while (hub_stats(studio->rig->hub).rooms > 0 && hub_stats(studio->rig->hub).ticks == before)
            rig_run_ticks(studio->rig, 1);
        if (before % TICKS_PER_SECOND == 0)
            recorder_update(studio->recorder);
        if (!studio->stalled)
            studio_settle(studio);
    }
}

typedef struct Restoring {
    Studio *studio;
    uint64_t fence;
} Restoring;

static void restore(void *context, const StoreReply *reply)
{
    const Restoring *restoring = context;
    Studio *studio = restoring->studio;
    for (size_t i = 0; i < reply->count; i++) {
        const char *problem = recorder_restore(studio->recorder, &reply->rooms[i], restoring->fence,
                                               studio->rig->now_ms);
        if (problem != NULL)
            fail_msg("room %s was not restored: %s", reply->rooms[i].name, problem);
    }
}

void studio_crash(Studio *studio, double downtime_ms, uint64_t fence)
{
    stop_hub(studio);
    backend_reopen(studio->backend);
    studio->wall_clock_ms += downtime_ms;
    studio->fault = FAULT_NONE;
    studio->stalled = false;
    studio->draws += 1000;
    start_hub(studio);
    backend_read(studio->backend, (StoreQuery){.kind = READ_ROOMS}, restore,
                 &(Restoring){studio, fence});
    studio_settle(studio);
}

RoomImage studio_image(const Studio *studio, const char *room)
{
    const Room *found = hub_find_room(studio->rig->hub, room);
    assert_non_null(found);
    return room_image(found);
}

bool studio_is_over(const Studio *studio, const char *room)
{
    RoomImage image = studio_image(studio, room);
    return world_outcome(image.world, image.state).over;
}

static void keep_file(void *file, const StoreReply *reply)
{
    buffer_add(file, reply->file);
}

Buffer studio_replay(Studio *studio, const char *id)
{
    Buffer file = {0};
    backend_read(studio->backend, (StoreQuery){.kind = READ_REPLAY, .key = id}, keep_file, &file);
    return file;
}

static void keep_count(void *count, const StoreReply *reply)
{
    *(size_t *)count = reply->count;
}

size_t studio_count(Studio *studio, ReadKind kind)
{
    size_t count = 0;
    backend_read(studio->backend, (StoreQuery){.kind = kind, .limit = 1000}, keep_count, &count);
    return count;
}
