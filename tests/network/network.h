/*
 * The real hub and real clients, in one room, joined by simulated links in virtual time. All chance
 * comes from the seed, so a seed replays a run exactly.
 *
 *     Network *network = network_create(&(NetworkDef){.seed = 7});
 *     Peer *ada = network_add(network, &(PeerDef){.client.world = "breakout", .line =
 * TYPICAL_LINE}); network_run(network, 5000); peer_stall(ada, 300);
 *     ... ada->frame ...
 */
#pragma once

#include "clients/core/client.h"
#include "common/random.h"
#include "server/hub/observer.h"
#include "tests/network/pipe.h"

#define NETWORK_ROOM "simulated"

enum {
    MAX_PEERS = 40, /* enough for a game at several tables */
    STATES_KEPT = 256,
    PANELS_KEPT = 4,
    LONGEST_GAP_MS = 1000,
};

typedef struct Network Network;
typedef struct Peer Peer;

/* Each packet takes `delay_ms`, give or take `jitter_ms`, and waits for those before it. */
typedef struct Line {
    double delay_ms, jitter_ms;
    double stall_ms, stall_every_ms; /* on average; 0 is never */
    double loss;                     /* the share of packets that are lost, and sent again */
} Line;

/* Zero means the default. */
typedef struct PeerDef {
    ClientDef client;
    Line line;
    double frames_per_second;
    double drift_ppm; /* of its clock against the server's */
    bool headless;    /* it calls client_advance */
    void (*on_frame)(void *context, Peer *peer);
    void (*on_message)(void *context, Bytes message, bool is_text);
    void *context;
} PeerDef;

typedef struct Connection {
    struct Connection *next;
    Peer *peer;
    Pipe up, down;
    Session *session;
    bool server_done; /* the hub has closed it, or has been told that it closed */
} Connection;

struct Peer {
    Network *network;
    PeerDef def; /* its line and its frame rate may be changed at any time */
    Client *client;
    const Frame *frame;
    double lead_ticks;      /* of that frame, over the newest tick that could have reached it */
    Connection *connection; /* the one that the client knows of, or NULL */
    uint32_t opens, messages_sent, messages_received;
    uint64_t bytes_sent, bytes_received; /* with their WebSocket headers */
    double snapshot_ms;
    uint32_t gaps[LONGEST_GAP_MS + 1]; /* between its snapshot messages, by whole milliseconds */
    bool offline;                      /* new connections go nowhere */

    double clock_origin_ms;
    double next_frame_ms, next_stall_ms;
    double stalled_until_ms;
};

typedef struct NetworkDef {
    uint32_t seed;
    const Limits *limits;
    size_t window; /* with more bytes under way, a link is backed up */
} NetworkDef;

struct Network {
    NetworkDef def;
    Random random;
    double now_ms;
    Hub *hub; /* NULL while the server is down */
    double frozen_until_ms;
    Connection *connections;
    uint32_t peer_count;
    Peer peers[MAX_PEERS];

    /* What the room's states really were, as far as is known by now. */
    const World *world;
    int64_t first_tick, tick;
    AnyState *states;
    /* The same for each of the first panels, but only of final ticks. */
    int64_t panel_ticks[PANELS_KEPT];
    AnyState *panel_states[PANELS_KEPT];

    void (*before_tick)(void *context); /* may be NULL */
    void *context;
};

Network *network_create(const NetworkDef *def);
void network_destroy(Network *network);
Peer *network_add(Network *network, const PeerDef *def);
/* A session with no client and no link: it sends `join` at once, and is sent nothing. */
Session *network_add_extra(Network *network, const char *join);
void network_run(Network *network, double duration_ms);

/* The server's state at one of its last ticks, or NULL. */
const void *network_state(const Network *network, int64_t tick);
/* The same for a panel, from 1, once that tick is final. Panel 0 is the first table. */
const void *network_panel_state(const Network *network, uint32_t panel, int64_t tick);
/* The newest. */
const WorldBase *network_now(const Network *network);

/* Stops the server, which forgets everything, and refuses connections until it is started. */
void network_stop_server(Network *network, CloseCode code);
void network_start_server(Network *network);
void network_freeze_server(Network *network, double duration_ms);

/* The time by this peer's own clock. */
double peer_now(const Peer *peer);
/* Holds up both directions. */
void peer_stall(Peer *peer, double duration_ms);
/* Breaks the connection, and both ends hear of it. */
void peer_cut(Peer *peer);
/* Breaks it, and neither does. */
void peer_silence(Peer *peer);
/* No frames and no timers run, though messages still arrive. */
void peer_suspend(Peer *peer, double duration_ms);
/* Starts the client afresh, knowing only its token. */
void peer_reload(Peer *peer);
/* Whether the state that it has from the server is, bit for bit, the server's of that tick. */
bool peer_holds_server_state(Peer *peer);
