/* How a hub reaches the world outside it: its clients, its storage and the rest of its cluster. */
#pragma once

#include "common/memory.h"
#include "proto/protocol.h"
#include "server/party/result.h"

typedef struct Hub Hub;
typedef struct Session Session;
typedef struct Room Room;

/* Each is given a SessionDef's `link`. A message is valid only during the call. */
typedef struct Transport {
    /* Sends a snapshot now, or returns false if the link is backed up. It queues nothing. */
    bool (*try_send)(void *link, Bytes message, bool is_text);
    /* Sends a JSON message that must arrive, after all that went before it. */
    void (*send_reliable)(void *link, Bytes message);
    /* Asks for a sign of life, which is reported with hub_heard. */
    void (*ping)(void *link);
    /* Closes the link after what was delivered, or at once for CLOSE_ABNORMAL. Nothing more is
     * sent to it, and its session lives until hub_closed. */
    void (*close)(void *link, CloseCode code, const char *reason);
} Transport;

/* Only rooms that this process simulates are observed. An observer may call the room_* functions
 * of observer.h. Any of its own may be NULL. */
typedef struct Observer {
    void *context;
    /* Returns what the others get as `attachment`. */
    void *(*opened)(void *context, Room *room);
    /* `record` is the delta record that led to this tick, with any patches before it, or after a
     * deal a table and a keyframe. `seats_changed` says that someone came, went or was renamed
     * since the last. */
    void (*ticked)(void *context, void *attachment, Room *room, Bytes record, bool seats_changed);
    /* Once for each `game_id` that ends: after its last tick, and before the next deal or `closed`.
     * A room that is restored from a released checkpoint may say it again. */
    void (*finished)(void *context, void *attachment, Room *room, const GameResult *result);
    /* Last in a tick, so the room's news holds what the tick has led to, such as an outcome. */
    void (*published)(void *context, void *attachment, Room *room, Bytes record);
    /* Something has happened that should be stored without delay. */
    void (*changed)(void *context, void *attachment, Room *room);
    /* `ended` is false if the game lives on in another process. The room is freed after this. */
    void (*closed)(void *context, void *attachment, Room *room, bool ended);
    /* A host at `address` has sent this `command` message, and it has been obeyed. */
    void (*commanded)(void *context, Room *room, const cJSON *message, const char *address);
} Observer;

/* Whom and what an operator keeps out. With none, a hub lets everyone in. */
typedef struct Doorkeeper {
    void *context;
    /* Why that address may not join that room, or NULL. The sentence lasts until the next call. */
    const char *(*bar)(void *context, const char *address, const char *room);
    /* Whether a name or a title holds a blocked word. */
    bool (*blocks)(void *context, const char *text);
} Doorkeeper;

typedef struct Directory {
    void *context;
    /* Someone wants a room that is not here. Answer later, with hub_settle. */
    void (*look_up)(void *context, const char *name);

    /* `mirror` is what hub_open_mirror was given. The room is freed after this. */
    void (*mirror_closed)(void *mirror);
    /* Returns the `tunnel` that the next two take. */
    void *(*open_tunnel)(void *mirror, Session *session, const char *address, bool exempt);
    void (*send_to_owner)(void *tunnel, Bytes message, bool is_text);
    void (*close_tunnel)(void *tunnel);
} Directory;
