/*
 * The server without its I/O: every room and every session of one process. It takes messages and
 * the time, and hands messages back through a Transport.
 *
 *     Hub *hub = hub_create(&def);
 *     Session *session = hub_open(hub, &(SessionDef){.link = socket, .room = "lobby"}, now_ms);
 *     hub_receive(hub, session, message, is_text, now_ms);
 *     ...
 *     if (now_ms >= hub_deadline(hub))
 *         hub_update(hub, now_ms);
 *     while (hub_serve(hub, clock_ms()))
 *         ... read the sockets, and go back to hub_update when it is due ...
 *
 * Times are milliseconds on a clock that never goes back. No callback may call into the hub,
 * unless it says so.
 */
#pragma once

#include "common/world.h"
#include "proto/protocol.h"
#include "server/hub/limits.h"

typedef struct Hub Hub;
typedef struct Session Session;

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

typedef struct HubDef {
    Transport transport;
    Limits limits;
    const char *build; /* changes whenever the page does */

    void *context; /* for the three below */
    /* Fills `bytes` unpredictably, for tokens and seeds. */
    void (*random)(void *context, void *bytes, size_t size);
    /* A level set by name, or nothing. The room takes a copy. May be NULL. */
    Bytes (*find_content)(void *context, const char *name);
    /* For logs and metrics. May be NULL. */
    void (*refused)(void *context, Refusal reason, const char *address);
} HubDef;

Hub *hub_create(const HubDef *def);
/* Frees every room and session, and calls neither the transport nor an observer. */
void hub_destroy(Hub *hub);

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

/* Folds capitals. False if `text` is no room name. */
bool room_name_read(const char *text, char name[ROOM_NAME_SIZE]);

Session *hub_open(Hub *hub, const SessionDef *def, double now_ms);
/* One whole message. It need not end in NUL. */
void hub_receive(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms);
void hub_heard(Session *session, double now_ms);
/* Frees the session. Call it once for each, whichever side closed. */
void hub_closed(Hub *hub, Session *session, double now_ms);

/* When hub_update is next due: infinity while there are no rooms and no sessions. Any call may
 * bring it forward. */
double hub_deadline(const Hub *hub);
/* Does what is due, which is one tick at most, and sends the players their snapshots. True if
 * the rooms ticked. Always follow it with hub_serve, whose time tells how long the tick took. */
bool hub_update(Hub *hub, double now_ms);
/* Sends to a few dozen of the spectators whose turn has come. False when it has no more to do
 * before the next update. */
bool hub_serve(Hub *hub, double now_ms);

/* Closes every session and refuses new ones. The rooms stay as they are, and tick no more. */
void hub_stop(Hub *hub, CloseCode code);

typedef struct HubStats {
    /* Now. Bots are no players. */
    uint64_t sessions, rooms, players, spectators, bots;
    uint32_t spectator_stretch, player_stride; /* 1, and more under overload */
    bool refusing;
    /* Since the start. */
    uint64_t ticks, late_ticks, inputs, late_inputs, snapshot_messages, skipped_snapshots;
} HubStats;

HubStats hub_stats(const Hub *hub);

/* Zero means the default. */
typedef struct LobbyQuery {
    const char *world, *mode;
    bool free_only;
    uint32_t offset, limit;
} LobbyQuery;

/* The body of /api/rooms, valid until the next call on this hub. */
Bytes hub_lobby_json(Hub *hub, LobbyQuery query);
