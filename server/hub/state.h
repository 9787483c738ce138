/* The inside of a hub, for this folder alone. */
#pragma once

#include "server/audience/viewer.h"
#include "server/base/name_map.h"
#include "server/hub/budget.h"
#include "server/hub/definitions.h"
#include "server/hub/password_guard.h"

enum {
    MAX_OBSERVERS = 3,
};

/* A name that the hub serves: a room with its audience, or a mirror, which has only an audience. */
typedef struct HubRoom {
    char name[ROOM_NAME_SIZE];
    bool idle;      /* no person plays in it, as of the last review */
    bool empty;     /* nobody is connected to it, here or elsewhere */
    bool failed;    /* room_has_failed, as read while its table was still in the cache */
    uint32_t phase; /* spreads the idle ones over the ticks */
    ListNode awake; /* among those that tick. An empty room sleeps, and costs no ticks */
    Room *room;
    Audience *audience;
    void *attachments[MAX_OBSERVERS];
    ListNode members;
    uint32_t holds; /* the mirrors of a room, or the tunnels of a mirror */

    Hub *hub;
    ListNode node;
    void *mirror;        /* the router's, in a mirror */
    int64_t opened_tick; /* of the hub */
    double empty_since_ms;
    double kept_until_ms; /* it waits so long for a spectator to come back */
    struct Opener *opener;
    char opened_by[ADDRESS_SIZE]; /* "" for a room that was restored */
} HubRoom;

struct Session {
    Hub *hub;
    HubRoom *room; /* NULL until it has joined */
    Viewer *viewer;
    double heard_ms, unjoined_ms;
    double allowance, allowance_ms; /* how many messages it may still send, and as of when */
    bool closed, pinged;
    bool attended; /* a person is at it, by its newest join */
    uint8_t wrong_passwords;
    void *route; /* the router's */

    SessionDef def; /* its strings are the two below */
    char room_name[ROOM_NAME_SIZE];
    char address[ADDRESS_SIZE];
    ListNode node;   /* among the hub's sessions */
    ListNode member; /* among its room's members */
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
    RoomEnvironment environment;
    Broadcaster *broadcaster;
    Observer observers[MAX_OBSERVERS];
    size_t observer_count;
    Router router;
    Moderator moderator;
    PasswordGuard *password_guard;
    bool stopped;

    ListNode rooms, awake, sessions;
    NameMap rooms_by_name, openers;
    uint32_t rooms_opened;
    double expiry_ms; /* no sleeping room ends before this */
    Lobby lobby;

    int64_t tick;      /* all rooms step together; this counts those moments */
    double next_ms;    /* when the next update is */
    double tick_ms;    /* when the newest tick was due */
    double updated_ms; /* when the last update was */
    double read_ms;    /* when the last one was that came after all the sockets had been read */
    double awake_ms;   /* since when it has been neither frozen nor behind with reading */
    bool working;      /* the newest tick's work is not yet done */
    Overload overload;
    Budget budget;
    HubStats stats;
};

#define EACH_OBSERVER(observer, hub, function)                                \
    for (const Observer *(observer) = (hub)->observers;                       \
         (observer) < (hub)->observers + (hub)->observer_count; (observer)++) \
        if ((observer)->function != NULL)

static inline void *attachment_of(const HubRoom *room, const Observer *observer)
{
    return room->attachments[observer - room->hub->observers];
}

static inline HubRoom *hub_room_named(const Hub *hub, const char *name)
{
    return name_map_find(&hub->rooms_by_name, name);
}

static inline Placement session_placement(const Session *session)
{
    return viewer_credentials(session->viewer)->placement;
}

static inline bool session_hosts(const Session *session)
{
    return viewer_credentials(session->viewer)->host_token[0] != '\0';
}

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
