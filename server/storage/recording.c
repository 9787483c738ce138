#include "server/storage/recording.h"

#include "proto/replay.h"

static void add_record(Recording *recording, Bytes record)
{
    static const uint8_t blank_note[REPLAY_BLOCK_NOTE_SIZE];
    if (recording->tail.size == recording->sealed)
        buffer_add(&recording->tail, (Bytes){blank_note, sizeof blank_note});
    buffer_add(&recording->tail, record);
}

static void seal(Recording *recording)
{
    Buffer *tail = &recording->tail;
    if (tail->size > recording->sealed)
        replay_seal_block(tail->data + recording->sealed, tail->size - recording->sealed);
    recording->sealed = tail->size;
}

/* The table comes again in a file that is carried on, for this may be another release. */
void recording_start(Recording *recording, const World *world, uint64_t stored, uint8_t *scratch)
{
    *recording = (Recording){.world = world, .stored = stored, .tail_offset = stored};
    if (stored == 0) {
        buffer_add(&recording->tail, bytes_of_string(REPLAY_SIGNATURE));
        buffer_add(&recording->tail, (Bytes){(uint8_t[]){REPLAY_VERSION}, 1});
        recording->sealed = recording->tail.size;
    }
    add_record(recording, field_table_write(world, scratch));
    seal(recording);
}

void recording_free(Recording *recording)
{
    buffer_free(&recording->tail);
    *recording = (Recording){0};
}

void recording_add(Recording *recording, Bytes record, Bytes roster, bool roster_changed)
{
    bool keyframe = recording_needs_keyframe(recording);
    if (keyframe || roster_changed) {
        seal(recording);
        add_record(recording, roster);
    }
    add_record(recording, record);
    recording->deltas_due = (keyframe ? KEYFRAME_INTERVAL_TICKS : recording->deltas_due) - 1;
}

void recording_skip(Recording *recording)
{
    recording->deltas_due = 0;
}

/* The tail from a place in the file that lies within it. */
static Bytes tail_from(const Recording *recording, uint64_t offset)
{
    size_t skipped = (size_t)(offset - recording->tail_offset);
    return (Bytes){recording->tail.data + skipped, recording->tail.size - skipped};
}

Bytes recording_unstored(Recording *recording)
{
    seal(recording);
    return recording->world != NULL ? tail_from(recording, recording->stored) : (Bytes){0};
}

static uint64_t first_block(const Recording *recording)
{
    return recording->tail_offset > 0 ? recording->tail_offset : REPLAY_HEADER_SIZE;
}

static bool opens_with_keyframe(Bytes block)
{
    Record record = {.kind = RECORD_NOTE};
    while (record.kind == RECORD_NOTE && record_take(&block, &record))
        continue;
    return record.kind == RECORD_KEYFRAME;
}

/* Moves the tail to follow whatever the store has. The ticks between the two are lost. */
static void graft(Recording *recording, uint64_t stored, uint8_t *scratch)
{
    seal(recording);
    Recording old = *recording;
    recording_start(recording, old.world, stored, scratch);
    buffer_add(&recording->tail, tail_from(&old, first_block(&old)));
    recording->sealed = recording->tail.size;
    recording->deltas_due = old.deltas_due;
    buffer_free(&old.tail);
}

void recording_confirm(Recording *recording, uint64_t stored, uint8_t *scratch)
{
    if (recording->world == NULL)
        return;
    uint64_t keep_from = recording->tail_offset;
    uint64_t place = first_block(recording);
    while (place < stored && place < recording->tail_offset + recording->sealed) {
        Bytes rest = tail_from(recording, place);
        if (opens_with_keyframe(rest))
            keep_from = place;
        place += replay_block_size(rest);
    }
    if (place != stored && stored != recording->tail_offset) {
        graft(recording, stored, scratch);
        return;
    }
    size_t dropped = (size_t)(keep_from - recording->tail_offset);
    buffer_drop(&recording->tail, dropped);
    recording->sealed -= dropped;
    recording->tail_offset = keep_from;
    recording->stored = stored;
}
