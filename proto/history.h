/*
 * What both ends of a snapshot stream remember: the last state, and how each number was changing.
 * Both ends guess each number's next value from that, treating it as an integer bit pattern. A
 * delta holds only the errors of the guesses. The stream is therefore lossless, and needs no game
 * rules.
 */
#pragma once

#include "proto/images.h"
#include "proto/record.h"

typedef struct History {
    const Field *fields;
    size_t state_size;
    int64_t tick;
    bool has_news; /* the delta that was written last changed a field that is `news` */
    /* Three copies of the state's struct in a row: the values, their first differences, and their
     * second differences. */
    uint8_t *images;
} History;

#define HISTORY_IMAGES 3

/* Starts from a state of all zeroes. `memory` has HISTORY_IMAGES * state_size bytes. */
History history_create(const Field *fields, size_t state_size, void *memory);

/* The same, but starts from `state`, with every difference 0. */
History history_at_rest(const Field *fields, size_t state_size, void *memory, const void *state);

/* The state at `history->tick`. */
static inline const void *history_state(const History *history)
{
    return history->images;
}

static inline Images images_of(const History *history)
{
    return (Images){history->images, history->state_size};
}

/* These give a whole record within `buffer`, which has MAX_RECORD_SIZE bytes. */

/* Advances by one tick, to `state`. */
Bytes history_write_delta(History *history, const void *state, uint8_t *buffer);
Bytes history_write_keyframe(const History *history, uint8_t *buffer);

/* False for a damaged body. Then only a keyframe makes the history right again. */
bool history_read_delta(History *history, Bytes body);
bool history_read_keyframe(History *history, Bytes body);
