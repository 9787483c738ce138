#include "clients/core/net/reactions.h"

#include "proto/bits.h"

enum {
    TALLY_NOTE = 'C',
};

/* A length, and then so many counts. */
static void read_counts(BitReader *reader, uint32_t *counts, uint32_t capacity)
{
    uint64_t length = bits_read_varint(reader);
    for (uint32_t i = 0; i < length && i < capacity; i++)
        counts[i] = (uint32_t)bits_read_varint(reader);
}

void reactions_read(Reactions *reactions, Bytes note)
{
    BitReader reader = {.bytes = note};
    if (bits_read(&reader, 8) != TALLY_NOTE)
        return;
    Reactions now = {.has_baseline = true};
    for (int kind = 0; kind < TALLIED_CHEERS; kind++) {
        now.totals[kind] = (uint32_t)bits_read_varint(&reader);
        now.unreported[kind] = reactions->unreported[kind];
        /* After a restore, the totals go back to those of the checkpoint. */
        if (reactions->has_baseline && now.totals[kind] > reactions->totals[kind])
            now.unreported[kind] += now.totals[kind] - reactions->totals[kind];
    }
    now.ballot = (uint32_t)bits_read_varint(&reader);
    read_counts(&reader, now.votes, TALLIED_ROUNDS);
    read_counts(&reader, now.fans, MAX_SEATS);
    if (!reader.failed)
        *reactions = now;
}

void reactions_report(Reactions *reactions, Frame *frame)
{
    memory_copy(frame->cheers, reactions->unreported, sizeof frame->cheers);
    memory_clear(reactions->unreported, sizeof reactions->unreported);
    memory_copy(frame->votes, reactions->votes, sizeof frame->votes);
    memory_copy(frame->fans, reactions->fans, sizeof frame->fans);
    frame->ballot = reactions->ballot;
}
