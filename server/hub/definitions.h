/* What a hub is given and gives back. hub.h has its functions. */
#pragma once

#include "common/world.h"
#include "server/hub/callbacks.h"
#include "server/hub/limits.h"

typedef struct HubDef {
    Transport transport;
    Limits limits;
    const char *build;     /* changes whenever the page does */
    bool volatile_storage; /* results are only in memory, so their links end with the server */

    void *context; /* for the functions below */
    /* Fills `bytes` unpredictably, for tokens and seeds. */
    void (*random)(void *context, void *bytes, size_t size);
    /* The content of that name, such as a level set, if it is of the world's kind. The room takes a
     * copy. May be NULL. */
    Bytes (*find_content)(void *context, const World *world, const char *name);
    /* Whether a stored room that could not be restored has that name. May be NULL. */
    bool (*is_name_held)(void *context, const char *room);
    /* For logs and metrics. May be NULL. */
    void (*refused)(void *context, Refusal reason, const char *address);
    /* The processor time that this thread has used. May be NULL: then newcomers are refused only
     * once ticks are late. */
    double (*cpu_ms)(void *context);
    /* Whether there is memory for a newcomer, or for the room that one would open. May be NULL. */
    bool (*has_memory)(void *context, bool opens_room, double now_ms);
} HubDef;

enum {
    ADDRESS_SIZE = 46,
};

/* The strings are copied. */
typedef struct SessionDef {
    void *link;
    const char *room;    /* as room_name_read gave it */
    const char *address; /* the client's; NULL for none */
    bool exempt;         /* from the limits on one address */
    bool binary;         /* it speaks PROTOCOL_BINARY */
} SessionDef;

typedef struct HubStats {
    /* Now. Bots are no players. */
    uint64_t sessions, rooms, players, spectators, bots;
    uint32_t idle_stride, spectator_stretch, player_stride; /* 1, and more under overload */
    bool refusing;
    /* Since the start. */
    uint64_t ticks, late_ticks, inputs, late_inputs, forgiven_inputs, snapshot_messages,
        skipped_snapshots;
} HubStats;

/* Zero means the default. */
typedef struct LobbyQuery {
    const char *world, *mode;
    bool free_only;
    uint32_t offset, limit;
    bool exact; /* an empty mode is a mode too, and no longer any */
} LobbyQuery;

typedef struct RoomSummary {
    char room[ROOM_NAME_SIZE];
    char world[WORLD_NAME_SIZE];
    char mode[WORLD_NAME_SIZE];
    uint32_t players, bots, seats, free, spectators;
    bool hosted;
    char title[TITLE_SIZE];
} RoomSummary;
