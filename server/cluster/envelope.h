/* What the processes of a cluster say to each other, over Redis's pub/sub. */
#pragma once

#include "server/hub/hub.h"

/* Raise it when an envelope, a listing or the lease keys change. Lua needs it as a macro. */
#define CLUSTER_VERSION 2

enum {
    NODE_ID_SIZE = 16 + 1,
    MAX_ENVELOPE_HEAD = 160, /* all of one but its `payload`, `extra` and `status` */
};

typedef enum EnvelopeKind {
    /* From the owner, on the room's channel. */
    ENVELOPE_TICK,         /* `number` the tick, `payload` from audience_newest_tick */
    ENVELOPE_ANNOUNCEMENT, /* `payload` */

    /* From the owner, to one mirror. */
    ENVELOPE_OPENING, /* as a tick, but from audience_opening */

    /* From a mirror, to the owner. */
    ENVELOPE_WANT, /* `number` its spectators, `detail` 1 to ask for an opening, `payload` their
                      cheers */
    ENVELOPE_UNWANT,

    /* From a tunnel, to its proxy. */
    ENVELOPE_CLIENT_MESSAGE, /* `number` counts from 1, `payload`, `extra` the address */
    ENVELOPE_CLIENT_ALIVE,   /* `number` that of its last message */
    ENVELOPE_CLIENT_GONE,

    /* From a proxy, to its tunnel. */
    ENVELOPE_PROXY_MESSAGE, /* `number` counts from 1, `payload` */
    ENVELOPE_PROXY_PING,
    ENVELOPE_PROXY_SEATLESS, /* as of the client's message `number` */
    ENVELOPE_PROXY_CLOSED,   /* `detail` the close code */

    ENVELOPE_KIND_COUNT,
} EnvelopeKind;

/* The `detail` of a client's message. */
enum {
    CLIENT_SENT_TEXT = 1,
    CLIENT_IS_EXEMPT = 2,
    CLIENT_IS_BINARY = 4,
    CLIENT_IS_INSIDE = 8,
};

/* The `detail` of ENVELOPE_PROXY_CLOSED. Any other code means that the link between the processes
 * has failed. */
static inline CloseCode envelope_close_code(uint64_t code)
{
    bool is_final = code == CLOSE_REPLACED || code == CLOSE_KICKED || code == CLOSE_POLICY;
    return is_final ? (CloseCode)code : CLOSE_RECONNECT;
}

typedef struct Envelope {
    EnvelopeKind kind;
    const char *sender, *room;
    uint64_t fence, tunnel, number, detail;
    Bytes payload, extra;
    Bytes status; /* with a tick or an opening: what audience_status gave */
} Envelope;

/* Empty if it does not fit. */
Bytes envelope_write(const Envelope *envelope, uint8_t *buffer, size_t capacity);
/* The envelope points into `bytes`. False if they are damaged, or of another version. */
bool envelope_read(Bytes bytes, Envelope *envelope);
