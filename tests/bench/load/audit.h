/*
 * Checks Carom's stream, so that its speed cannot come from sending less than it promises. Every
 * client's ticks are counted from the records' headers. A sample of clients also decodes each
 * state, which must be a valid game, at most one step on from the last, and the same for all in the
 * room.
 */
#pragma once

#include "proto/decoder.h"
#include "tests/bench/load/tally.h"

enum {
    REMEMBERED_TICKS = 1024,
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
} RoomAudit;

typedef struct Audit {
    RoomAudit *room;
    Decoder *decoder; /* NULL outside the sample */
    bool started;
    int64_t tick;
    uint32_t world_tick; /* of the last state that was decoded */
} Audit;

/* How many new ticks the message holds. A wrong stream ends the program. */
int audit_message(Audit *audit, Bytes message, double now_ms, Tally *tally);
