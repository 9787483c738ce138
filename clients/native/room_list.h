/* The answer to GET api/rooms. */
#pragma once

#include "common/memory.h"
#include "proto/protocol.h"

enum {
    MAX_LISTED_ROOMS = 50
};

typedef struct ListedRoom {
    char name[ROOM_NAME_SIZE];
    char world[WORLD_NAME_SIZE], mode[WORLD_NAME_SIZE];
    int players, bots, seats, free_seats, spectators;
    bool is_party;
} ListedRoom;

typedef struct RoomList {
    int count;
    int total; /* with those that did not fit */
    ListedRoom rooms[MAX_LISTED_ROOMS];
} RoomList;

/* False, leaving `list` alone, for anything but a list of rooms. Rooms with no valid name are left
 * out. */
bool room_list_parse(RoomList *list, Bytes json);
