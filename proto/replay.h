/*
 * A replay file: a signature, and then the snapshot stream in checksummed blocks. Each keyframe
 * or delta is one frame, a sixtieth of a second. docs/storage.md has the format.
 *
 *     if (replay_open(replay, file, WORLDS) == NULL) {
 *         replay_seek(replay, 600);
 *         while (replay_next(replay))
 *             ... decoder_state(&replay->decoder, &state), replay_player(replay, 0) ...
 *     }
 */
#pragma once

#include "common/sentence.h"
#include "proto/decoder.h"

#define REPLAY_SIGNATURE "\211CAROM\r\n"
#define REPLAY_DAMAGED N_("This replay is damaged.")

enum {
    REPLAY_SIGNATURE_SIZE = sizeof REPLAY_SIGNATURE - 1,
    REPLAY_VERSION = 1,
    REPLAY_HEADER_SIZE = REPLAY_SIGNATURE_SIZE + 1,
    /* The note that opens a block: its record header and kind, and then, in 32 bits each, the size
     * of the rest of the block, the checksum of that, and the checksum of the note so far. */
    REPLAY_BLOCK_NOTE_SIZE = 14,
};

/* The first byte of a note. */
typedef enum ReplayNote {
    NOTE_BLOCK = 'B',
    NOTE_ROSTER = 'R',  /* for each player: a varint number, a varint of flags, and a name */
    NOTE_SEATING = 'G', /* for each player: a varint number, and a varint guest, or 0 for a bot */
    NOTE_RESULT = 'E',  /* a string: the game's result, in JSON with the keys of `outcome` */
} ReplayNote;

enum {
    ROSTER_FLAG_BOT = 1,
};

static inline bool replay_is_note(Record record, ReplayNote kind)
{
    return record.kind == RECORD_NOTE && record.body.size > 0 && record.body.data[0] == kind;
}

/* It points into the file and into itself, so neither may move. */
typedef struct Replay {
    const World *const *worlds;
    Bytes records; /* all that can be played */
    Bytes rest;
    Bytes roster;
    Bytes result; /* JSON; empty if the file has none, like those of earlier releases */
    uint32_t frame_count;
    uint32_t next_frame; /* the decoder holds the one before it */
    Decoder decoder;
} Replay;

/* Checks the whole file, and seeks to its first frame. Returns a sentence that says what is wrong,
 * or NULL. A truncated file is accepted, as a shorter replay. */
const char *replay_open(Replay *replay, Bytes file, const World *const *worlds);

/* Decodes the next frame. False at the end, and for a frame that is damaged, which leaves
 * `next_frame` below `frame_count`. */
bool replay_next(Replay *replay);

/* Seeks so that `frame` is decoded next, starting from the keyframe before it. Returns false if a
 * frame on the way is damaged. */
bool replay_seek(Replay *replay, uint32_t frame);

typedef struct ReplayPlayer {
    Bytes name; /* UTF-8; empty for an empty seat */
    bool bot;
} ReplayPlayer;

/* Who sat in a seat in the frame that was decoded last. */
ReplayPlayer replay_player(const Replay *replay, int player);

/* The size of the block that `bytes` begin with, including its note, even if they hold only part of
 * it. 0 if they do not begin with a valid note. */
size_t replay_block_size(Bytes bytes);

/* Fills in the first REPLAY_BLOCK_NOTE_SIZE of a block's `size` bytes. */
void replay_seal_block(uint8_t *block, size_t size);
