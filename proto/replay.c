#include "proto/replay.h"

#include "common/sentence.h"
#include "common/text.h"
#include "proto/checksum.h"

enum {
    BLOCK_RECORD_HEADER = 4 * (REPLAY_BLOCK_NOTE_SIZE - 1) + RECORD_NOTE,
    BLOCK_SIZE_AT = 2,
    BLOCK_CHECKSUM_AT = 6,
    NOTE_CHECKSUM_AT = 10,
    MAX_BLOCK_SIZE = 1 << 30,
};

static Bytes after(Bytes bytes, size_t count)
{
    return (Bytes){bytes.data + count, bytes.size - count};
}

static uint32_t word_at(const uint8_t *place)
{
    BitReader reader = {.bytes = {place, 4}};
    return (uint32_t)bits_read(&reader, 32);
}

static void put_word(uint8_t *place, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        place[i] = (uint8_t)(word >> 8 * i);
}

void replay_seal_block(uint8_t *block, size_t size)
{
    Bytes body = after((Bytes){block, size}, REPLAY_BLOCK_NOTE_SIZE);
    block[0] = BLOCK_RECORD_HEADER;
    block[1] = NOTE_BLOCK;
    put_word(block + BLOCK_SIZE_AT, (uint32_t)body.size);
    put_word(block + BLOCK_CHECKSUM_AT, checksum(body));
    put_word(block + NOTE_CHECKSUM_AT, checksum((Bytes){block, NOTE_CHECKSUM_AT}));
}

/* The note has a checksum of its own so that a damaged size cannot pass for a cut-off file. */
size_t replay_block_size(Bytes bytes)
{
    if (bytes.size < REPLAY_BLOCK_NOTE_SIZE ||
        word_at(bytes.data + NOTE_CHECKSUM_AT) != checksum((Bytes){bytes.data, NOTE_CHECKSUM_AT}))
        return 0;
    uint32_t size = word_at(bytes.data + BLOCK_SIZE_AT);
    return size <= MAX_BLOCK_SIZE ? REPLAY_BLOCK_NOTE_SIZE + size : 0;
}

/* Also trims what is too short to be a block's note, such as a line end that a tool has added. */
static bool check_blocks(Bytes *blocks)
{
    Bytes rest = *blocks;
    while (rest.size >= REPLAY_BLOCK_NOTE_SIZE) {
        size_t size = replay_block_size(rest);
        if (size == 0)
            return false;
        if (size > rest.size)
            return true;
        Bytes body = after((Bytes){rest.data, size}, REPLAY_BLOCK_NOTE_SIZE);
        if (checksum(body) != word_at(rest.data + BLOCK_CHECKSUM_AT))
            return false;
        rest = after(rest, size);
    }
    blocks->size -= rest.size;
    return true;
}

static bool is_frame(Record record)
{
    return record.kind == RECORD_KEYFRAME || record.kind == RECORD_DELTA;
}

const char *replay_open(Replay *replay, Bytes file, const World *const *worlds)
{
    memory_clear(replay, sizeof *replay);
    replay->worlds = worlds;
    if (file.size < REPLAY_HEADER_SIZE ||
        !memory_equal(file.data, REPLAY_SIGNATURE, REPLAY_SIGNATURE_SIZE))
        return N_("This file is not a Carom replay.");
    if (file.data[REPLAY_SIGNATURE_SIZE] > REPLAY_VERSION)
        return N_("This replay is from a newer release of Carom.");
    Bytes rest = after(file, REPLAY_HEADER_SIZE);
    if (file.data[REPLAY_SIGNATURE_SIZE] == 0 || !check_blocks(&rest))
        return REPLAY_DAMAGED;

    replay->records = replay->rest = rest;
    for (Record record; record_take(&rest, &record);) {
        replay->frame_count += is_frame(record);
        if (replay_is_note(record, NOTE_RESULT))
            replay->result = bits_read_bytes(&(BitReader){.bytes = after(record.body, 1)});
    }
    if (replay->frame_count == 0)
        return N_("This replay was cut off before its first picture.");
    if (!replay_next(replay))
        return REPLAY_DAMAGED;
    if (replay->decoder.world == NULL)
        return N_("This replay is of a game that this release of Carom does not have.");
    replay_seek(replay, 0);
    return NULL;
}

bool replay_next(Replay *replay)
{
    for (Record record; record_take(&replay->rest, &record);) {
        if (replay_is_note(record, NOTE_ROSTER))
            replay->roster = after(record.body, 1);
        Decoded decoded = decoder_read(&replay->decoder, record, replay->worlds);
        if (decoded == DECODED_ERROR) {
            replay->rest.size = 0;
            return false;
        }
        if (decoded == DECODED_STATE) {
            replay->next_frame++;
            return true;
        }
    }
    return false;
}

/* Seeks to the last keyframe at or before `frame`. The table may change within a file, if a newer
 * release continued the game. */
static void rewind_to_keyframe(Replay *replay, uint32_t frame)
{
    Record table = {.kind = RECORD_TABLE};
    Record table_there = table;
    Bytes roster = {0};
    Bytes rest = replay->records;
    replay->rest = rest;
    replay->next_frame = 0;
    for (uint32_t passed = 0; passed <= frame;) {
        Bytes here = rest;
        Record record;
        if (!record_take(&rest, &record))
            break;
        if (record.kind == RECORD_TABLE)
            table = record;
        if (replay_is_note(record, NOTE_ROSTER))
            roster = after(record.body, 1);
        if (record.kind == RECORD_KEYFRAME) {
            table_there = table;
            replay->rest = here;
            replay->roster = roster;
            replay->next_frame = passed;
        }
        passed += is_frame(record);
    }
    decoder_read(&replay->decoder, table_there, replay->worlds);
}

bool replay_seek(Replay *replay, uint32_t frame)
{
    if (frame > replay->frame_count)
        frame = replay->frame_count;
    rewind_to_keyframe(replay, frame);
    while (replay->next_frame < frame) {
        if (!replay_next(replay))
            return false;
    }
    return true;
}

ReplayPlayer replay_player(const Replay *replay, int player)
{
    BitReader reader = {.bytes = replay->roster};
    for (int i = 0; i < MAX_SEATS; i++) {
        uint64_t number = bits_read_varint(&reader);
        uint64_t flags = bits_read_varint(&reader);
        Bytes name = bits_read_bytes(&reader);
        if (!reader.failed && number == (uint64_t)player && utf8_valid(name))
            return (ReplayPlayer){name, (flags & ROSTER_FLAG_BOT) != 0};
    }
    return (ReplayPlayer){0};
}
