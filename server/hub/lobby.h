/* The list of rooms that /api/rooms gives. */
#pragma once

#include "server/hub/hub.h"

typedef struct RoomSummary {
    char room[ROOM_NAME_SIZE];
    char world[WORLD_NAME_SIZE];
    char mode[WORLD_NAME_SIZE];
    uint32_t players, bots, seats, free, spectators;
} RoomSummary;

/* All zeroes is empty. */
typedef struct Lobby {
    RoomSummary *rooms; /* the remote ones are among them, and all are sorted, while `fresh` */
    size_t count;
    bool fresh;
    RoomSummary *remote;
    size_t remote_count;
    char *json;
} Lobby;

void lobby_destroy(Lobby *lobby);
