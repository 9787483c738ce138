/*
 * Checks Carom's stream, so that its speed cannot come from sending less than it promises. Every
 * client's ticks are counted from the records' headers. A sample of clients also decodes each
 * state, which must be a valid game, at most one step on from the last, and the same for all in the
 * room. It also looks for each of its own inputs in the state of the tick that the input named.
 */
#pragma once

#include "proto/decoder.h"
#include "proto/input_message.h"
#include "tests/bench/load/tally.h"

enum {
    REMEMBERED_TICKS = 1024,
    REMEMBERED_INPUTS = 32,
    NOT_SEATED = -1,
};

typedef struct TickSeen {
    int64_t tick;
    double first_arrival_ms;
    uint64_t hash; /* 0 until someone has decoded it */
} TickSeen;

typedef struct RoomAudit {
    TickSeen seen[REMEMBERED_TICKS];
    AnyState game; /* the newest that was decoded */
    int64_t game_tick;
    bool is_decoded;
} RoomAudit;

typedef struct Audit {
    RoomAudit *room;
    Decoder *decoder; /* NULL outside the sample */
    bool started;
    int64_t tick;
    uint32_t world_tick; /* of the last state that was decoded */
    int seat;            /* as the last welcome gave it, or NOT_SEATED */
    InputMessage *sent;  /* in the sample: by tick, modulo REMEMBERED_INPUTS */
} Audit;

/* Takes the client into the sample. */
void audit_sample(Audit *audit);
void audit_note_input(Audit *audit, InputMessage message);
/* How many new ticks the message holds. A wrong stream ends the program. */
int audit_message(Audit *audit, Bytes message, double now_ms, Tally *tally);
