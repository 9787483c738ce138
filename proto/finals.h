/*
 * A server may still change the newest ticks of its stream, when an input comes late. Notes then
 * patch the states that it has sent. This keeps those states until they are final:
 *
 *     if (record.kind == RECORD_NOTE)
 *         finals_read_note(finals, &decoder->history, record.body);
 *     else if (decoder_read(decoder, record, worlds) == DECODED_STATE)
 *         finals_add(finals, &decoder->history);
 *     ... finals_state(finals, &decoder->history), of tick finals_tick(finals) ...
 *
 * docs/binary-stream.md has the notes' format.
 */
#pragma once

#include "common/world.h"
#include "proto/history.h"

enum {
    NOTE_FINALITY = 'F',
    MAX_OPEN_TICKS = 15,
};

/* Call finals_start at each table. */
typedef struct Finals {
    uint32_t open_ticks; /* how many of the newest may change */
    int64_t first_tick, newest_tick;
    AnyState states[MAX_OPEN_TICKS + 1];
    AnyState images[HISTORY_IMAGES];
} Finals;

void finals_start(Finals *finals);
/* Discards the states, for a stream that continues from another tick. */
void finals_forget(Finals *finals);
/* Ignores a note of another kind, a damaged patch, and a patch for a tick that is not kept. */
void finals_read_note(Finals *finals, const History *history, Bytes body);
void finals_add(Finals *finals, const History *history);

/* The newest final tick. Until the stream has a final tick, this is its first tick. */
int64_t finals_tick(const Finals *finals);
/* In the history's layout, and unchecked. */
const void *finals_state(const Finals *finals, const History *history);

/* These give a whole record within `buffer`, which has MAX_RECORD_SIZE bytes. */

/* The note that follows a table. */
Bytes finals_write_opening(uint32_t open_ticks, uint8_t *buffer);
/* The note that turns `sent` into `actual`, for the tick that lies `age` before the next delta's.
 * `images` has HISTORY_IMAGES * state_size bytes. Empty if it does not fit. */
Bytes finals_write_patch(const World *world, const void *sent, const void *actual, uint32_t age,
                         void *images, uint8_t *buffer);

static inline bool finals_is_note(Record record)
{
    return record.kind == RECORD_NOTE && record.body.size >= 3 &&
           record.body.data[0] == NOTE_FINALITY;
}

/* Whether a finality note is the one that follows a table, and not a patch. */
static inline bool finals_is_opening(Record note)
{
    return note.body.data[1] == 0;
}
