/* A room as plain data, which a game begins from and is stored as. */
#pragma once

#include "common/setup.h"
#include "proto/json/room_options.h"

typedef enum Occupant {
    OCCUPANT_NONE,
    OCCUPANT_PERSON,
    OCCUPANT_BOT,
} Occupant;

enum {
    TOKEN_HASH_SIZE = 32,
};

typedef struct SeatHolder {
    Occupant occupant;
    char name[NAME_SIZE];
    uint8_t token_hash[TOKEN_HASH_SIZE]; /* SHA-256 of a person's token, which is not kept */
} SeatHolder;

/* All that a room is made of. */
typedef struct RoomImage {
    const char *name;
    const World *world; /* it and the content may change with `game_id` */
    RoomOptions options;
    int64_t tick;
    uint64_t fence; /* of its owner's lease in a cluster; else 0 */
    const void *state;
    const Setup *setup; /* only to deal a game that has no state yet; NULL for the defaults */
    Bytes content;      /* empty for the world's default */
    const SeatHolder *holders; /* MAX_SEATS of them, by player number */

    bool hosted; /* it is a party */
    bool held;   /* the newest tick is no part of a replay: the game stood still */
    const char
        *game_id; /* 32 hex digits; "" while there is nothing to record; NULL for a new one */
    Bytes guests; /* only to restore: what room_guests gave, or nothing */
} RoomImage;
