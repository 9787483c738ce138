/*
 * One socket, from its acceptance to its end, and the network that it belongs to. This header is
 * for server/net alone.
 *
 * Every phase but PHASE_OPEN has a deadline. In PHASE_OPEN the hub handles timeouts. The timeouts
 * of libwebsockets are not used, because it keeps them in a sorted list, which is slow with many
 * connections.
 */
#pragma once

#include "server/base/buffer.h"
#include "server/base/list.h"
#include "server/net/address_counts.h"
#include "server/net/capacity.h"
#include "server/net/library_needs.h"
#include "server/net/listener.h"
#include "server/net/network_def.h"
#include "server/net/trust.h"

#include <libwebsockets.h>

enum {
    MAX_HEADER_BYTES = 16 * 1024, /* a shared domain's cookies can pass the library's 4 KiB */
    MAX_FRAMERS_BYTES = 2048,
    OUTBOX_BYTES = 10 + MAX_SERVER_MESSAGE, /* with a frame's head */
};

typedef enum Phase {
    PHASE_REQUEST,    /* the first request is not complete yet */
    PHASE_RESPONSE,   /* a request is being answered */
    PHASE_KEEP_ALIVE, /* waiting for another request */
    PHASE_OPEN,       /* a WebSocket */
    PHASE_CLOSING,    /* only what is queued is still sent, and nothing is read */
    PHASE_DROPPED,    /* shut down, but the library has not noticed yet */
} Phase;

typedef struct Queued Queued;
typedef struct WriteWatcher WriteWatcher;

typedef struct Connection {
    /* What a send needs comes first, to share a cache line. */
    struct lws *wsi; /* NULL until its first bytes have come, unless it has TLS */
    Network *network;
    int descriptor;
    Phase phase;
    Queued *first_queued, *last_queued;
    uint32_t queued_bytes;

    Session *session;
    Buffer message; /* the start of a message that arrives in pieces */
    uint32_t empty_pieces;

    HttpRequest *request;
    WriteWatcher *write_watcher;
    bool is_full; /* the kernel did not take all of a response */
    bool is_websocket;
    bool is_deaf;                /* the library reads nothing from it for now */
    Address address;             /* the peer's, and for a WebSocket the client's behind any proxy */
    AddressCount *address_count; /* NULL if it is exempt */
    double since_ms;             /* in this phase */
    ListNode timed;
} Connection;

struct Network {
    NetworkDef def;
    Trust trust;
    char framers[MAX_FRAMERS_BYTES]; /* the sites that may frame the page */
    Capacity capacity;
    Listener listener;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws_token_limits header_limits;
    bool is_secure, refusing, stopping;

    uint32_t sockets, websockets, write_watchers;
    AddressCounts http_counts, websocket_counts;
    ListNode timed; /* those with a deadline, longest in their phase first */
    uv_timer_t sweep, farewell;

    size_t response_bytes; /* held for clients that have yet to read them */
    uint64_t connections_total, requests_total, sent_bytes, received_bytes;

    char header[MAX_HEADER_BYTES];          /* room to read the longest */
    uint8_t outbox[LWS_PRE + OUTBOX_BYTES]; /* the library may use LWS_PRE bytes before its own */
};

/* A ListenerDef's `accepted`. */
void connection_accept(void *context, int descriptor, Address peer, bool last);
/* The library has closed the socket. */
void connection_destroy(Connection *connection);

/* Restarts the phase's timeout. A dropped connection stays dropped. */
void connection_enter(Connection *connection, Phase phase);
/* Closes the connection without sending anything. It frees nothing, so it is safe to call
 * anywhere. */
void connection_drop(Connection *connection);

/* See write_watcher.h. */
void connection_set_deaf(Connection *connection, bool deaf);

/* Drops the connections that are waiting for a request. */
void connection_drop_unasking(Network *network);

/* Counts it among the WebSockets. Returns 0, or else the status to refuse it with. */
int connection_admit_websocket(Connection *connection, Requester requester);

/* Counts and logs a reason from server/net/refusals.h. `detail` may be NULL. */
void connection_note_refusal(const Connection *connection, int reason, const char *detail);

/* Where to put what connection_write sends: OUTBOX_BYTES of room. */
static inline uint8_t *connection_outbox(const Connection *connection)
{
    return connection->network->outbox + LWS_PRE;
}

/* After a partial write the library keeps the rest and reports success. Another write before that
 * has drained would corrupt the stream. */
static inline bool connection_is_blocked(const Connection *connection)
{
    return lws_partial_buffered(connection->wsi);
}

/* Sends from the outbox on a connection that is not blocked, and drops it if that fails. */
bool connection_write(Connection *connection, size_t size);
/* The same, but without TLS it buffers nothing. Returns the number of bytes sent, or -1. */
ssize_t connection_write_some(Connection *connection, size_t size);
