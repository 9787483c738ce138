#include "clients/core/net/reactions.h"

#include "proto/bits.h"

enum {
    TALLY_NOTE = 'C',
};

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
    uint64_t rounds = bits_read_varint(&reader);
    for (uint32_t round = 0; round < rounds && round < TALLIED_ROUNDS; round++)
        now.votes[round] = (uint32_t)bits_read_varint(&reader);
    if (!reader.failed)
        *reactions = now;
}

void reactions_report(Reactions *reactions, Frame *frame)
{
    memory_copy(frame->cheers, reactions->unreported, sizeof frame->cheers);
    memory_clear(reactions->unreported, sizeof reactions->unreported);
    memory_copy(frame->votes, reactions->votes, sizeof frame->votes);
    frame->ballot = reactions->ballot;
}
