/* How storage and the cluster watch the rooms of a hub, and put one back. */
#pragma once

#include "proto/history.h"
#include "server/hub/hub.h"

typedef struct Room Room;

typedef struct RoomOptions {
    uint32_t seats, bots;
    Skill skill;
    bool listed;
    bool seeded; /* whoever opened it chose the seed */
    char levels[SET_NAME_SIZE];
} RoomOptions;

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

/* Points into the room, so it is valid until the next call on the hub. */
RoomImage room_image(const Room *room);
/* The room's stream, to write a keyframe from. It is at the room's tick. */
const History *room_history(const Room *room);
/* Delivers a JSON message to everyone in the room. Said again, it reaches only those who have
 * joined since, so that one client's coming and going costs no crowd a send each. */
void room_announce(Room *room, Bytes message);

/* Only rooms that this process simulates are observed. An observer may call the three functions
 * above. Any of its own may be NULL. */
typedef struct Observer {
    void *context;
    /* Returns what the others get as `attachment`. */
    void *(*opened)(void *context, Room *room);
    /* `record` is the whole delta record that led to this tick. `seats_changed` says that someone
     * came, went or was renamed since the last. */
    void (*ticked)(void *context, void *attachment, Room *room, Bytes record, bool seats_changed);
    /* `ended` is false if the game lives on in another process. The room is freed after this. */
    void (*closed)(void *context, void *attachment, Room *room, bool ended);
} Observer;

/* At most two, and before there are rooms. */
void hub_observe(Hub *hub, const Observer *observer);

/* NULL unless this process simulates it. */
Room *hub_find_room(const Hub *hub, const char *name);

/* Opens a room from a copy of `image`, whose tick must lie past any that was sent. Its people are
 * absent, and their seats are kept for the grace. Even with no people it waits that long for its
 * spectators. Says what is wrong, or returns NULL. */
const char *hub_restore(Hub *hub, const RoomImage *image, double now_ms);
