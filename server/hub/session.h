/* One client's connection: what it sends, and whether it is still there. */
#pragma once

#include "server/base/list.h"
#include "server/game/feed.h"
#include "server/hub/observer.h"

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

/* Acts on a message that has passed the rate limit. */
void session_handle(Hub *hub, Session *session, Bytes bytes, bool is_text, double now_ms);

/* Takes it out of its room, keeping its seat, and has the transport close it. */
void session_close(Hub *hub, Session *session, CloseCode code, const char *reason, double now_ms);

/* Pings or closes it, if the time for that has come, and says whether it did. */
bool session_watch(Hub *hub, Session *session, double now_ms);

void session_free(Session *session);
