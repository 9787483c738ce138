/* What a hub is given and gives back. hub.h has its functions. */
#pragma once

#include "server/audience/definitions.h"

typedef struct Hub Hub;
typedef struct Session Session;

typedef struct HubDef {
    Transport transport;
    Limits limits;
    const World *const *worlds; /* ends in NULL; NULL for WORLDS */
    const char *build;          /* changes whenever the page does */
    bool volatile_storage;      /* results are only in memory, so their links end with the server */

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

    /* Only for a proxy: a session whose client is on another process, which sends it the snapshots
     * and the rosters. */
    const Transport *proxy_transport;
    bool inside; /* that process has it in the room already */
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
    bool free_only, quick_only;
    uint32_t offset, limit;
    bool exact; /* an empty mode is a mode too, and no longer any */
} LobbyQuery;

/* Only rooms that this process simulates are observed. An observer may read the room, and call the
 * functions of observer.h that take one. Any of its own functions may be NULL. */
typedef struct Observer {
    void *context;
    /* Returns what the others get as `attachment`. */
    void *(*opened)(void *context, Room *room);
    /* `record` leads to this tick of the first table, as feed_publish gives it. `seats_changed`
     * says that someone came, went or was renamed there since the last. */
    void (*ticked)(void *context, void *attachment, Room *room, Bytes record, bool seats_changed);
    /* Once for each `game_id` that ends: after its last tick, and before the next deal or `closed`.
     * A room that is restored from a checkpoint of version 1 may say it again. */
    void (*finished)(void *context, void *attachment, Room *room, const GameResult *result);
    /* Last in a tick, so the audience's status holds what the tick has led to. */
    void (*published)(void *context, void *attachment, Room *room);
    /* These two are as in a RoomListener. */
    void (*changed)(void *context, void *attachment, Room *room);
    void (*renamed)(void *context, void *attachment, Room *room, uint32_t guest, const char *name);
    /* Nobody is told of a result until it is stored. */
    bool (*is_storing_a_result)(void *context, void *attachment);
    /* `ended` is false if the game lives on in another process. The room is freed after this. */
    void (*closed)(void *context, void *attachment, Room *room, bool ended);
    /* A host at `address` has sent this `command` message, and it has been obeyed. */
    void (*commanded)(void *context, Room *room, const cJSON *message, const char *address);
} Observer;

/* Whom and what an operator keeps out. With none, a hub lets everyone in. */
typedef struct Moderator {
    void *context;
    /* Why that address may not join that room, or NULL. The sentence lasts until the next call. */
    const char *(*bar)(void *context, const char *address, const char *room);
    /* Whether a name or a title holds a blocked word. */
    bool (*blocks)(void *context, const char *text);
} Moderator;

/* What takes a message elsewhere if its room is in another process. A hub that stands alone has
 * none. These may call into the hub. */
typedef struct Router {
    void *context;
    /* True if nothing is left for the hub to do with the message. */
    bool (*diverts)(void *context, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text, double now_ms);
    /* A session that has a route has dropped out. */
    void (*dropped)(Session *session, double now_ms);
    /* `mirror` is what hub_open_mirror was given. It ends, or becomes the room itself. */
    void (*mirror_closing)(void *mirror, double now_ms);
    /* For a room that is opened now. */
    uint64_t (*fence)(void *context);
} Router;
