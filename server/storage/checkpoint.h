/* A room as bytes, with every field stored by name. docs/storage.md has the format. */
#pragma once

#include "server/hub/observer.h"

enum {
    CHECKPOINT_VERSION = 1,
};

/* What is known of a game beyond its state. */
typedef struct Progress {
    char id[REPLAY_ID_SIZE];
    uint32_t ticks;
    uint32_t most_players; /* at one time */
    bool had_bots;
    bool saved; /* it is over, and its result is stored */
} Progress;

typedef struct Checkpoint {
    RoomImage image; /* its name, fence and content are kept beside the checkpoint, not in it */
    Progress progress;
    uint64_t recording_size;
    double wall_clock_ms;
} Checkpoint;

/* Working memory, too large for the stack. One serves any number of calls. */
typedef struct CheckpointScratch CheckpointScratch;
/* free() it. */
CheckpointScratch *checkpoint_scratch(void);

/* The bytes last until the next call with this scratch. */
Bytes checkpoint_write(CheckpointScratch *scratch, const Checkpoint *checkpoint);

/* Says what is wrong, or returns NULL. The image points into the scratch, until its next use. */
const char *checkpoint_read(CheckpointScratch *scratch, Bytes bytes, Checkpoint *checkpoint);
