/* A room as plain data, for storage to follow and to put back. */
#pragma once

#include "proto/json/room_options.h"
#include "server/base/digest.h"
#include "server/table/definitions.h"

/* A seat as checkpoints of versions 1 and 2 have it. */
typedef struct OldSeat {
    Occupant occupant;
    char name[NAME_SIZE];
    Digest token;
} OldSeat;

typedef struct RoomImage {
    const char *name;
    const World *world; /* it and the content may change with `game_id` */
    RoomOptions options;
    bool hosted; /* which policy it has */
    int64_t tick;
    uint64_t fence; /* of its owner's lease in a cluster; else 0 */
    Bytes content;  /* empty for the world's default */

    /* Of the first table, which is the one that is recorded. */
    const void *state;
    const char *game_id; /* 32 hex digits; "" while there is nothing to record */
    bool held;           /* the newest tick is no part of a replay: the game stood still */

    /* Only in an image that is saved or restored. */
    uint32_t table_count;     /* so many states lie one after another at `state` */
    Bytes saved;              /* its guests, its seats, its results and its policy */
    bool crashed;             /* a process died in it, so its games are ended as failed */
    const OldSeat *old_seats; /* MAX_SEATS of them if `saved` has an old form; else NULL */
} RoomImage;
