/* What the audiences of a process are given and give back. audience.h says how to use one. */
#pragma once

#include "server/audience/transport.h"
#include "server/room/definitions.h"

#define TICK_MS (1000.0 / TICKS_PER_SECOND)

/* What all the audiences of a process share: the spectators' turns, and working memory. */
typedef struct Broadcaster Broadcaster;
/* Everyone here who is sent a room's messages. */
typedef struct Audience Audience;
/* One connection, as far as sending to it goes. */
typedef struct Viewer Viewer;

/* When the process ticks, and how far overload thins what it sends. */
typedef struct BroadcastPace {
    int64_t tick;               /* counts the moments at which all rooms step */
    double tick_ms, next_ms;    /* when the newest was due, and when the next is */
    uint32_t spectator_stretch; /* multiplies the time between a spectator's messages */
    uint32_t player_stride;     /* the least number of ticks between a player's */
} BroadcastPace;

typedef struct BroadcastStats {
    uint64_t players, spectators;                  /* now */
    uint64_t snapshot_messages, skipped_snapshots; /* since the start */
} BroadcastStats;

typedef struct ViewerDef {
    const Transport *transport;
    void *link;
    bool binary;
    bool proxy; /* another process sends it the snapshots and the rosters */
} ViewerDef;

/* Who a connection is, as its welcomes tell it. */
typedef struct Credentials {
    Placement placement;
    char token[TOKEN_SIZE];      /* of the guest that it is, or was last */
    char host_token[TOKEN_SIZE]; /* "" unless it is a host's */
} Credentials;
