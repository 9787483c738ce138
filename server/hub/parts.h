/* The inside of a hub, for the files of this folder alone. */
#pragma once

#include "common/scalar.h"
#include "proto/json/client_message.h"
#include "server/base/list.h"
#include "server/base/name_map.h"
#include "server/game/feed.h"
#include "server/game/game.h"
#include "server/hub/budget.h"
#include "server/hub/definitions.h"
#include "server/party/digest.h"
#include "server/party/tally.h"

#define TICK_MS (1000.0 / TICKS_PER_SECOND)

enum {
    MAX_OBSERVERS = 3,
    WHEEL_TICKS = 128,
};

typedef enum Role {
    ROLE_NONE,
    ROLE_PLAYER,
    ROLE_SPECTATOR,
} Role;

/* How much of a Notice a session has had. */
typedef struct NoticeMark {
    uint32_t version;
    int64_t quiet_until_tick; /* of the hub */
} NoticeMark;

/* What a client has said about itself, in its newest join. */
typedef struct Knowledge {
    bool stated;     /* a binary client that states nothing is a released one */
    bool parties;    /* it knows guests, results and holds */
    bool attended;   /* and a person is at it, who is worth waiting for */
    bool news;       /* it predicts, so a tick that holds no news for it may wait */
    uint64_t worlds; /* a bit for each of WORLDS that it can draw */
} Knowledge;

/* When a ping came, by its room's clock and by the hub's. */
typedef struct Arrival {
    uint32_t id;
    double tick, time_ms;
} Arrival;

struct Session {
    /* Serving a crowd reads only this first part. */
    ListNode turn; /* among its room's players, or in the hub's wheel */
    Room *room;
    const Transport *transport;
    void *link;
    Cursor cursor;
    int64_t due_tick; /* of the hub */
    NoticeMark roster, notice;
    uint32_t world_version; /* of its room, at its last welcome */
    uint8_t role;           /* a Role */
    uint8_t rate;
    uint8_t rate_remainder; /* of the ticks between messages, in 1/rate */
    uint8_t stretch;        /* the overload's, when it was last served */
    bool binary;
    bool stalled;
    bool has_own_notice; /* a guest or a host, who is not sent the crowd's */
    bool has_waiting_ping;

    bool proxy, exempt, closed, pinged;
    bool informed; /* of its room's announcement */
    uint8_t wrong_passwords;
    int seat;
    Knowledge knows;
    TallyVoice voice;
    Digest identity;               /* of its browser, or else of this connection, in an open room */
    struct Attendance *attendance; /* of a party's guest or host; else NULL */
    struct Applicant *applicant;   /* while it waits for a seat in an open room; else NULL */
    ListNode node;                 /* among the hub's sessions */
    ListNode member;               /* among its room's members */
    double heard_ms, stalled_ms, unjoined_ms;
    double allowance, allowance_ms; /* how many messages it may still send, and as of when */
    int64_t tightest_tick;          /* of the inputs since the last pong, or 0 */
    double tightest_early;
    Arrival waiting_ping;

    void *tunnel;           /* to the owner of its room */
    ListNode tunneller;     /* among its mirror's tunnels */
    ListNode waiter;        /* among those who wait for the directory */
    struct Held *held;      /* what it has sent meanwhile */
    char token[TOKEN_SIZE]; /* of its seat */
    char room_name[ROOM_NAME_SIZE];
    char address[ADDRESS_SIZE];
};

/* A JSON message of which only the newest matters, so that a slow reader may skip some. */
typedef struct Notice {
    Buffer text;
    uint32_t version;
} Notice;

/* What an open room and a party do differently. */
typedef struct RoomKind {
    /* Answers a join, with a welcome or an error. */
    void (*join)(Hub *hub, Room *room, Session *session, const JoinMessage *join, double now_ms);
    /* A member is about to be dismissed: it has `left`, or else its link is gone. */
    void (*part)(Hub *hub, Session *session, bool left, double now_ms);
    /* Before each step. It deals, seats, and sets the game's `held`. */
    void (*tick)(Hub *hub, Room *room, double now_ms);
    void (*add_to_welcome)(const Session *session, cJSON *welcome);
    /* Whether the room stays open although nobody is connected. */
    bool (*keeps_room)(const Room *room);
    void (*save)(Room *room, Archive *archive);
    void (*free)(Room *room);

    /* These may be NULL. */

    /* After each step, before anyone sees it. */
    void (*stepped)(Hub *hub, Room *room);
    /* Adds those who left the game to its result. */
    void (*add_leavers)(const Room *room, GameResult *result);
    /* The game has got its result, in the tick that makes its end final, or has been restored. */
    void (*post_result)(Room *room);
    /* The room is about to end. */
    void (*closing)(Hub *hub, Room *room);
} RoomKind;

struct Room {
    char name[ROOM_NAME_SIZE];
    ListNode node;
    Game *game;   /* NULL in a mirror */
    void *mirror; /* the directory's, in a mirror */
    Feed feed;
    const RoomKind *kind;  /* NULL in a mirror */
    struct OpenRoom *open; /* one of these two is the kind's */
    struct Hosting *hosting;
    bool hosted;            /* in a mirror too */
    bool idle;              /* no person plays in it, as of the last review */
    int64_t opened_tick;    /* of the hub */
    bool dormant;           /* it only waits for someone to come back, and is in no list */
    bool dealt;             /* its stream begins anew with the next tick */
    bool paused;            /* by the world's own rules, so its replay need not show it */
    uint32_t world_version; /* counts the changes of world */
    char game_id[REPLAY_ID_SIZE];
    GameResult *result; /* NULL until that game has ended */

    Notice roster;
    Notice notice; /* `party` as the crowd gets it, `outcome` or `outcome_over` */
    struct {
        uint32_t spectators, free, waiting;
        int64_t tick;
    } told;           /* by the roster, and when */
    uint32_t waiting; /* for a seat */
    RoomTally tally;  /* in a mirror, only the share that is yet to be reported */
    RoomTally shown;
    uint32_t news_version;
    Buffer packed; /* what room_guests, room_news or room_take_report last gave */
    Headcount heads;
    uint32_t seats;
    uint32_t phase; /* spreads the rooms over the ticks when players are not served in each */

    ListNode members, players; /* a proxy is not among the players, who get snapshots */
    bool has_slow_player;      /* whose rate is under the ticks' */
    Session *seated[MAX_SEATS];
    uint32_t spectators;
    ListNode tunnels; /* a mirror's sessions that have one, members or not yet */
    uint32_t mirrors, remote_spectators;
    int64_t kept_until_tick; /* it waits so long for the first to come back to it */
    Buffer announcement;     /* the newest */
    struct Opener *opener;
    char opened_by[ADDRESS_SIZE]; /* "" for a room that was restored */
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
    Doorkeeper doorkeeper;
    struct PasswordGuard *password_guard;
    bool stopped;

    ListNode rooms, sessions, contents;
    NameMap rooms_by_name, openers, lookups;
    Lobby lobby;

    int64_t tick;      /* all rooms step together; this counts those moments */
    double tick_ms;    /* when the newest was due */
    double next_ms;    /* when the next update is */
    double updated_ms; /* when the last one was */
    double read_ms;    /* when the last one was that came after all the sockets had been read */
    double awake_ms;   /* since when it has been neither frozen nor behind with reading */

    /* Spectators wait in the wheel, by tick, and then in `ready` for hub_serve. */
    ListNode wheel[WHEEL_TICKS];
    ListNode ready;
    uint32_t arrivals; /* spreads spectators and rooms over the ticks */
    bool working;      /* the newest tick's work is not yet done */
    Overload overload;
    Budget budget;

    HubStats stats;
    uint8_t scratch[MAX_SERVER_MESSAGE];
};

static inline void hub_note_refusal(const Hub *hub, Refusal reason, const Session *session)
{
    if (hub->def.refused != NULL)
        hub->def.refused(hub->def.context, reason, session->address);
}

static inline void hub_charge(Hub *hub, Work work, uint32_t thinned)
{
    if (hub->def.cpu_ms != NULL)
        budget_charge(&hub->budget, work, thinned, hub->def.cpu_ms(hub->def.context));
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

/* 32 hex digits that nobody can guess. */
static inline void hub_make_token(const Hub *hub, char token[TOKEN_SIZE])
{
    uint8_t bits[TOKEN_SIZE / 2];
    hub->def.random(hub->def.context, bits, sizeof bits);
    for (size_t i = 0; i < 2 * sizeof bits; i++)
        token[i] = "0123456789abcdef"[bits[i / 2] >> (i % 2 ? 0 : 4) & 15];
    token[TOKEN_SIZE - 1] = '\0';
}
