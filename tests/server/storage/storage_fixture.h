/* A hub in virtual time with a recorder on a real store, whose writes can be made to go wrong. */
#pragma once

#include "server/base/buffer.h"
#include "server/storage/recorder.h"
#include "tests/server/storage/backend.h"
#include "tests/unit/rig.h"

/* Join keys for a game that bots win within seconds: its one level is a row of bombs. */
#define SHORT_GAME(options) \
    "'world':'breakout','options':{'mode':'arcade','levels':'Bombs'," options "}"

typedef enum Fault {
    FAULT_NONE,
    FAULT_REFUSED,     /* nothing is written */
    FAULT_ANSWER_LOST, /* all is written, and reported as failed */
} Fault;

typedef struct Studio {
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
} Studio;

/* Of `limits`, only the sizes count; 0 is none. */
Studio *studio_create(BackendKind kind, RecorderDef limits);
void studio_destroy(Studio *studio);

void studio_run(Studio *studio, int ticks);
/* Waits for the store to answer every write. */
void studio_settle(Studio *studio);

/* Loses the hub and its peers, and starts another from what is stored. */
void studio_crash(Studio *studio, double downtime_ms, uint64_t fence);

RoomImage studio_image(const Studio *studio, const char *room);
bool studio_is_over(const Studio *studio, const char *room);

/* Empty if there is none. Free it with buffer_free. */
Buffer studio_replay(Studio *studio, const char *id);
size_t studio_count(Studio *studio, ReadKind kind);
