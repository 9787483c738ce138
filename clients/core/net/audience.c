#include "clients/core/net/audience.h"

#include "proto/bits.h"

enum {
    TALLY_NOTE = 'C',
};

void audience_read(Audience *audience, Bytes note)
{
    BitReader reader = {.bytes = note};
    if (bits_read(&reader, 8) != TALLY_NOTE)
        return;
    Audience now = {.has_baseline = true};
    for (int kind = 0; kind < TALLIED_CHEERS; kind++) {
        now.totals[kind] = (uint32_t)bits_read_varint(&reader);
        now.unreported[kind] = audience->unreported[kind];
        /* After a restore, the totals go back to those of the checkpoint. */
        if (audience->has_baseline && now.totals[kind] > audience->totals[kind])
            now.unreported[kind] += now.totals[kind] - audience->totals[kind];
    }
    now.ballot = (uint32_t)bits_read_varint(&reader);
    uint64_t rounds = bits_read_varint(&reader);
    for (uint32_t round = 0; round < rounds && round < TALLIED_ROUNDS; round++)
        now.votes[round] = (uint32_t)bits_read_varint(&reader);
    if (!reader.failed)
        *audience = now;
}

void audience_report(Audience *audience, Frame *frame)
{
    memory_copy(frame->cheers, audience->unreported, sizeof frame->cheers);
    memory_clear(audience->unreported, sizeof audience->unreported);
    memory_copy(frame->votes, audience->votes, sizeof frame->votes);
    frame->ballot = audience->ballot;
}
