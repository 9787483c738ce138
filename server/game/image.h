/* A room as plain data, which a game begins from and is stored as. */
#pragma once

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
    const World *world;
    RoomOptions options;
    int64_t tick;
    uint64_t fence; /* of its owner's lease in a cluster; else 0 */
    const void *state;
    Bytes content;             /* empty for the world's default; it never changes in a room */
    const SeatHolder *holders; /* MAX_PLAYERS of them, by player number */
} RoomImage;
