/*
 * A replay file in the making. The store has the most of it. Only its tail is in memory: what the
 * store has not confirmed, and before that as far back as a keyframe, so that the tail can open a
 * file of its own should the store lose the rest.
 *
 * Each `scratch` has MAX_RECORD_SIZE bytes.
 */
#pragma once

#include "server/base/buffer.h"
#include "server/hub/observer.h"

enum {
    KEYFRAME_INTERVAL_TICKS = 5 * TICKS_PER_SECOND,
};

/* All zeroes records nothing, and has nothing to store. */
typedef struct Recording {
    const World *world;
    uint64_t stored;      /* the size of the file as the store has it */
    uint64_t tail_offset; /* in the file */
    Buffer tail;
    size_t sealed;       /* of the tail; the block after that is still open */
    uint32_t deltas_due; /* before the next keyframe */
} Recording;

/* Carries on a file of which the store has `stored` bytes; 0 begins one. */
void recording_start(Recording *recording, const World *world, uint64_t stored, uint8_t *scratch);
void recording_free(Recording *recording);

static inline bool recording_needs_keyframe(const Recording *recording)
{
    return recording->deltas_due == 0;
}

/* `record` is a keyframe if it needs one, and else a delta. `roster` opens a block. */
void recording_add(Recording *recording, Bytes record, Bytes roster, bool roster_changed);
/* Leaves a tick out. */
void recording_skip(Recording *recording);

static inline uint64_t recording_size(const Recording *recording)
{
    return recording->tail_offset + recording->tail.size;
}

/* All that follows `stored`, in whole blocks. It is valid until the next call. */
Bytes recording_unstored(Recording *recording);

/* Takes the store's word for how much it has, be that more or less than was thought. */
void recording_confirm(Recording *recording, uint64_t stored, uint8_t *scratch);
