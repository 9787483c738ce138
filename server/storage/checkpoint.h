/* A room as bytes, with every field stored by name. docs/storage.md has the format. */
#pragma once

#include "server/hub/observer.h"

enum {
    CHECKPOINT_VERSION = 3,
};

/* What is known of a game beyond its state. */
typedef struct Progress {
    char id[REPLAY_ID_SIZE];
    uint32_t ticks;
    uint32_t most_players; /* at one time */
    bool had_bots;
    bool saved;   /* it is over, and its result is stored */
    bool unnamed; /* there is nothing to record, and the id is only the store's */

    /* A run is a game and the retries that follow it. Only its best is among the high scores. */
    bool may_retry;
    char best_id[REPLAY_ID_SIZE]; /* "" for none yet */
    double best_score;
} Progress;

typedef struct Checkpoint {
    RoomImage image; /* its name, fence and content are kept beside the checkpoint, not in it */
    Progress progress;
    uint64_t recording_size;
    double wall_clock_ms;
} Checkpoint;

/* Working memory, too large for the stack. One serves any number of calls. */
typedef struct CheckpointScratch CheckpointScratch;
CheckpointScratch *checkpoint_scratch(void);
void checkpoint_scratch_free(CheckpointScratch *scratch);

/* The bytes last until the next call with this scratch. */
Bytes checkpoint_write(CheckpointScratch *scratch, const Checkpoint *checkpoint);

/* Says what is wrong, or returns NULL. The image points into `bytes`, and into the scratch
 * until its next use. */
const char *checkpoint_read(CheckpointScratch *scratch, Bytes bytes, Checkpoint *checkpoint);
