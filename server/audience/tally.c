#include "server/audience/tally.h"

#include <math.h>

#include "proto/record.h"

bool tally_cheer(RoomTally *tally, TallyVoice *voice, CheerMessage cheer, double now_ms)
{
    /* A second's worth may come at once, as after a stall. */
    double rested_ms = fmax(voice->rested_ms, now_ms) + 1000.0 / CHEERS_PER_SECOND;
    if (cheer.kind >= CHEER_KINDS || rested_ms > now_ms + 1001)
        return false;
    voice->rested_ms = rested_ms;
    tally->cheers[cheer.kind]++;
    if (cheer.seat >= 0 && cheer.seat < (int)tally->finalists)
        tally->fans[cheer.seat]++;
    return true;
}

bool tally_withdraw(RoomTally *tally, TallyVoice *voice)
{
    bool counted = voice->round != 0 && voice->ballot == tally->ballot;
    if (counted)
        tally->votes[voice->round - 1]--;
    voice->round = 0;
    return counted;
}

bool tally_vote(RoomTally *tally, TallyVoice *voice, uint32_t round)
{
    bool repeated = voice->ballot == tally->ballot && voice->round == round;
    if (round < 1 || round > tally->rounds || repeated)
        return false;
    tally_withdraw(tally, voice);
    tally->votes[round - 1]++;
    voice->ballot = tally->ballot;
    voice->round = round;
    return true;
}

void tally_open_ballot(RoomTally *tally, Ballot ballot)
{
    if (ballot.number != tally->ballot) {
        memory_clear(tally->votes, sizeof tally->votes);
        memory_clear(tally->fans, sizeof tally->fans);
    }
    tally->ballot = ballot.number;
    tally->rounds = ballot.rounds;
    tally->finalists = ballot.finalists;
}

static void write_counts(Text *text, const char *opening, const uint32_t *counts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        text_add(text, i == 0 ? opening : ",");
        text_add_integer(text, counts[i]);
    }
    text_add(text, count > 0 ? "]" : "");
}

void tally_write_json(const RoomTally *tally, Text *text)
{
    write_counts(text, ",\"cheers\":[", tally->cheers, CHEER_KINDS);
    write_counts(text, ",\"votes\":[", tally->votes, tally->rounds);
    write_counts(text, ",\"fans\":[", tally->fans, tally->finalists);
}

Bytes tally_write_note(const RoomTally *tally, uint8_t buffer[MAX_TALLY_NOTE])
{
    BitWriter writer = record_begin(buffer, MAX_TALLY_NOTE);
    bits_write_varint(&writer, NOTE_TALLY);
    for (size_t i = 0; i < CHEER_KINDS; i++)
        bits_write_varint(&writer, tally->cheers[i]);
    bits_write_varint(&writer, tally->ballot);
    bits_write_varint(&writer, tally->rounds);
    for (uint32_t i = 0; i < tally->rounds; i++)
        bits_write_varint(&writer, tally->votes[i]);
    bits_write_varint(&writer, tally->finalists);
    for (uint32_t i = 0; i < tally->finalists; i++)
        bits_write_varint(&writer, tally->fans[i]);
    return record_end(&writer, RECORD_NOTE);
}

bool tally_read_note(RoomTally *tally, Bytes note)
{
    Record record;
    if (!record_take(&note, &record) || record.kind != RECORD_NOTE)
        return false;
    BitReader reader = {.bytes = record.body};
    if (bits_read_varint(&reader) != NOTE_TALLY)
        return false;
    RoomTally read = {0};
    for (size_t i = 0; i < CHEER_KINDS; i++)
        read.cheers[i] = (uint32_t)bits_read_varint(&reader);
    read.ballot = (uint32_t)bits_read_varint(&reader);
    read.rounds = (uint32_t)bits_read_varint(&reader);
    for (uint32_t i = 0; i < read.rounds && i < MAX_ROUNDS; i++)
        read.votes[i] = (uint32_t)bits_read_varint(&reader);
    read.finalists = (uint32_t)bits_read_varint(&reader);
    for (uint32_t i = 0; i < read.finalists && i < MAX_SEATS; i++)
        read.fans[i] = (uint32_t)bits_read_varint(&reader);
    if (reader.failed || read.rounds > MAX_ROUNDS || read.finalists > MAX_SEATS)
        return false;
    *tally = read;
    return true;
}

/* A share's votes are changes, so a withdrawn one wraps below 0. */
Bytes tally_take_share(RoomTally *share, uint8_t buffer[MAX_TALLY_NOTE])
{
    RoomTally silence = {
        .ballot = share->ballot, .rounds = share->rounds, .finalists = share->finalists};
    if (memory_equal(share, &silence, sizeof silence))
        return (Bytes){0};
    Bytes report = tally_write_note(share, buffer);
    *share = silence;
    return report;
}

bool tally_add_share(RoomTally *tally, Bytes report)
{
    RoomTally share;
    if (!tally_read_note(&share, report))
        return false;
    for (size_t i = 0; i < CHEER_KINDS; i++)
        tally->cheers[i] += share.cheers[i];
    for (uint32_t i = 0; i < tally->finalists && share.ballot == tally->ballot; i++)
        tally->fans[i] += share.fans[i];
    for (uint32_t i = 0; i < tally->rounds && share.ballot == tally->ballot; i++) {
        /* The report that brought a withdrawn vote may have been lost. */
        uint32_t votes = tally->votes[i] + share.votes[i];
        tally->votes[i] = votes > INT32_MAX ? 0 : votes;
    }
    return true;
}
