/* The inside of a hub, for the files of this folder alone. */
#pragma once

#include "common/scalar.h"
#include "server/base/list.h"
#include "server/base/name_map.h"
#include "server/game/feed.h"
#include "server/game/game.h"
#include "server/hub/definitions.h"
#include "server/hub/overload.h"

#define TICK_MS (1000.0 / TICKS_PER_SECOND)

enum {
    MAX_OBSERVERS = 2,
    WHEEL_TICKS = 128,
};

typedef enum Role {
    ROLE_NONE,
    ROLE_PLAYER,
    ROLE_SPECTATOR,
} Role;

struct Session {
    /* Serving a crowd reads only this first part. */
    ListNode turn; /* among its room's players, or in the hub's wheel */
    Room *room;
    const Transport *transport;
    void *link;
    Cursor cursor;
    int64_t due_tick;    /* of the hub */
    int64_t roster_tick; /* of the hub, before which it gets no other roster */
    uint32_t roster_version;
    uint8_t role; /* a Role */
    uint8_t rate;
    uint8_t rate_remainder; /* of the ticks between messages, in 1/rate */
    uint8_t stretch;        /* the overload's, when it was last served */
    bool binary;
    bool stalled;

    bool proxy, exempt, closed, pinged;
    bool informed; /* of its room's announcement */
    int seat;
    ListNode node;   /* among the hub's sessions */
    ListNode member; /* among its room's members */
    double heard_ms, stalled_ms, unjoined_ms;
    double allowance, allowance_ms; /* how many messages it may still send, and as of when */
    int64_t tightest_tick;          /* of the inputs since the last pong, or 0 */
    double tightest_early;

    void *tunnel;           /* to the owner of its room */
    ListNode tunneller;     /* among its mirror's tunnels */
    ListNode waiter;        /* among those who wait for the directory */
    struct Held *held;      /* what it has sent meanwhile */
    char token[TOKEN_SIZE]; /* of its seat */
    char room_name[ROOM_NAME_SIZE];
    char address[ADDRESS_SIZE];
};

typedef struct Notice {
    char *text;
    size_t size;
    uint32_t version;
    uint32_t spectators, free; /* as it gives them */
    int64_t tick;              /* of the room, when it was made */
} Notice;

struct Room {
    char name[ROOM_NAME_SIZE];
    ListNode node;
    Game *game;   /* NULL in a mirror */
    void *mirror; /* the directory's, in a mirror */
    Feed feed;
    Notice roster;
    Headcount heads;
    uint32_t seats;
    uint32_t phase; /* spreads the rooms over the ticks when players are not served in each */

    ListNode members, players; /* a proxy is not among the players, who get snapshots */
    Session *seated[MAX_PLAYERS];
    uint32_t spectators;
    ListNode tunnels; /* a mirror's sessions that have one, members or not yet */
    uint32_t mirrors, remote_spectators;
    int64_t kept_until_tick; /* a restored room waits so long for the first to come back to it */
    Buffer announcement;     /* the newest */
    struct Opener *opener;
    void *attachments[MAX_OBSERVERS];
    void (*listener)(void *context, Bytes message);
    void *listener_context;
};

/* All zeroes is empty. */
typedef struct Lobby {
    RoomSummary *rooms; /* the remote ones are among them, and all are sorted, while `fresh` */
    size_t count;
    bool fresh;
    RoomSummary *remote;
    size_t remote_count;
    char *json;
} Lobby;

struct Hub {
    HubDef def;
    Observer observers[MAX_OBSERVERS];
    size_t observer_count;
    Directory directory;           /* `look_up` is NULL for a hub that stands alone */
    const struct Lookup *settling; /* the one whose joins are being answered */
    bool stopped;

    ListNode rooms, sessions, contents;
    NameMap rooms_by_name, openers, lookups;
    Lobby lobby;

    int64_t tick;      /* all rooms step together; this counts those moments */
    double tick_ms;    /* when the newest was due */
    double next_ms;    /* when the next update is */
    double updated_ms; /* when the last one was */
    double awake_ms;   /* since when the process has not been frozen */

    /* Spectators wait in the wheel, by tick, and then in `ready` for hub_serve. */
    ListNode wheel[WHEEL_TICKS];
    ListNode ready;
    uint32_t arrivals; /* spreads spectators and rooms over the ticks */
    bool working;      /* the newest tick's work is not yet done */
    Overload overload;

    HubStats stats;
    uint8_t scratch[MAX_SERVER_MESSAGE];
};

static inline void hub_note_refusal(const Hub *hub, Refusal reason, const Session *session)
{
    if (hub->def.refused != NULL)
        hub->def.refused(hub->def.context, reason, session->address);
}

static inline uint32_t room_spectators(const Room *room)
{
    return room->spectators + room->remote_spectators;
}

static inline const char *room_world(const Room *room)
{
    return room->game != NULL ? room->game->world->name : room->feed.decoder->table.world;
}

static inline const char *room_mode(const Room *room)
{
    return room->game != NULL ? room->game->world->mode : room->feed.decoder->table.mode;
}

/* Its tick, and the fraction that has passed of the next. */
static inline double room_clock(const Hub *hub, const Room *room, double now_ms)
{
    /* While a tick is overdue, an input for it is still in time. */
    return (double)feed_tick(&room->feed) +
           scalar_clamp((now_ms - hub->tick_ms) / TICK_MS, 0, 0.999);
}

static inline uint32_t idle_seconds(const Limits *limits)
{
    return (uint32_t)(limits->idle_timeout_ms / 1000);
}
