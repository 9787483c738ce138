/* A hub in virtual time with a recorder on a real store, whose writes can be made to go wrong. */
#pragma once

#include "server/base/buffer.h"
#include "server/storage/recorder.h"
#include "tests/server/storage/backend.h"
#include "tests/support/test_hub.h"

/* Join keys for a game that bots win within seconds: its one level is a row of bombs. */
#define SHORT_GAME(options) \
    "'world':'breakout','options':{'mode':'arcade','levels':'Bombs'," options "}"

typedef enum Fault {
    FAULT_NONE,
    FAULT_REFUSED,     /* nothing is written */
    FAULT_ANSWER_LOST, /* all is written, and reported as failed */
} Fault;

typedef struct StorageFixture {
    Store store; /* what the recorder writes to */
    Backend *backend;
    Rig *rig;
    RecorderDef def;
    Recorder *recorder;
    Buffer levels;
    double wall_clock_ms;
    uint32_t draws;

    Fault fault;
    bool stalled; /* running does not wait for the store */
    uint32_t unanswered, writes, contents_written;
    size_t largest_chunk;
} StorageFixture;

/* Of `limits`, only the sizes count; 0 is none. */
StorageFixture *storage_fixture_create(BackendKind kind, RecorderDef limits);
void storage_fixture_destroy(StorageFixture *storage);

void storage_fixture_run(StorageFixture *storage, int ticks);
/* Waits for the store to answer every write. */
void storage_fixture_settle(StorageFixture *storage);

/* Loses the hub and its peers, and starts another from what is stored. */
void storage_fixture_crash(StorageFixture *storage, double downtime_ms, uint64_t fence);

RoomImage storage_fixture_image(const StorageFixture *storage, const char *room);
bool storage_fixture_is_over(const StorageFixture *storage, const char *room);

/* Empty if there is none. Free it with buffer_free. */
Buffer storage_fixture_replay(StorageFixture *storage, const char *id);
size_t storage_fixture_count(StorageFixture *storage, ReadKind kind);
