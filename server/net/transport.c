#include "server/net/transport.h"

#include "common/text.h"
#include "server/allocate.h"

#include <stdlib.h>
#include <string.h>

enum {
    CLOSE_FRAME_START = 0x88, /* final, and the opcode */
    MAX_CLOSE_REASON_BYTES = 123,
};

/* The library sends such bytes as they are. */
#define WHOLE_FRAME LWS_WRITE_HTTP

struct Queued {
    Queued *next;
    enum lws_write_protocol kind;
    uint32_t size;
    uint8_t data[];
};

/*
 * The direct write. The library's manual allows lws_write only in its writable callback, but asking
 * for that callback takes three more system calls and doubles the cost of a snapshot. Writing at
 * once is safe as long as the connection is neither blocked nor closed.
 */
static bool write_frame(Connection *connection, Bytes message, enum lws_write_protocol kind)
{
    if (message.size > MAX_SERVER_MESSAGE) {
        connection_drop(connection);
        return false;
    }
    memcpy(connection_outbox(connection), message.data, message.size);
    return connection_write(connection, message.size, kind);
}

static bool is_backed_up(const Connection *connection)
{
    return connection->first_queued != NULL || connection_is_blocked(connection);
}

static void enqueue(Connection *connection, Bytes message, enum lws_write_protocol kind)
{
    uint32_t limit = connection->network->def.settings->max_backlog_bytes;
    if (connection->queued_bytes + message.size > limit && kind == LWS_WRITE_TEXT) {
        connection_note_refusal(connection, REFUSAL_BACKLOG, NULL);
        connection_drop(connection);
        return;
    }
    Queued *queued = allocate(sizeof *queued + message.size);
    *queued = (Queued){.kind = kind, .size = (uint32_t)message.size};
    memcpy(queued->data, message.data, message.size);
    if (connection->first_queued == NULL)
        connection->first_queued = queued;
    else
        connection->last_queued->next = queued;
    connection->last_queued = queued;
    connection->queued_bytes += queued->size;
    lws_callback_on_writable(connection->wsi);
}

static void dequeue(Connection *connection)
{
    Queued *queued = connection->first_queued;
    connection->first_queued = queued->next;
    connection->queued_bytes -= queued->size;
    free(queued);
}

void transport_flush(Connection *connection)
{
    while (connection->first_queued != NULL && connection->phase != PHASE_DROPPED) {
        const Queued *queued = connection->first_queued;
        if (connection_is_blocked(connection)) {
            lws_callback_on_writable(connection->wsi);
            return;
        }
        write_frame(connection, (Bytes){queued->data, queued->size}, queued->kind);
        dequeue(connection);
    }
}

void transport_discard_queue(Connection *connection)
{
    while (connection->first_queued != NULL)
        dequeue(connection);
}

static void send_in_order(Connection *connection, Bytes message, enum lws_write_protocol kind)
{
    if (connection->phase != PHASE_OPEN)
        return;
    if (is_backed_up(connection))
        enqueue(connection, message, kind);
    else
        write_frame(connection, message, kind);
}

/* The library's own way to close works from only some of its callbacks, and costs each connection
 * two walks of its list of time-outs. */
static void send_close_frame(Connection *connection, CloseCode code, const char *reason)
{
    uint8_t frame[4 + MAX_CLOSE_REASON_BYTES + 1] = {CLOSE_FRAME_START, 0, code >> 8, code & 0xff};
    Text words = text_in((char *)frame + 4, sizeof frame - 4);
    text_add(&words, reason != NULL ? reason : "");
    frame[1] = (uint8_t)(2 + words.length);
    send_in_order(connection, (Bytes){frame, 4 + words.length}, WHOLE_FRAME);
}

void transport_close(Connection *connection, CloseCode code, const char *reason)
{
    if (code == CLOSE_ABNORMAL) {
        connection_drop(connection);
    } else if (connection->phase == PHASE_OPEN) {
        send_close_frame(connection, code, reason);
        connection_enter(connection, PHASE_CLOSING);
    }
}

static bool offer(void *link, Bytes message, bool is_text)
{
    Connection *connection = link;
    return connection->phase == PHASE_OPEN && !is_backed_up(connection) &&
           write_frame(connection, message, is_text ? LWS_WRITE_TEXT : LWS_WRITE_BINARY);
}

static void deliver(void *link, Bytes message)
{
    send_in_order(link, message, LWS_WRITE_TEXT);
}

/* The library does not report a pong that is empty, so the ping must hold something. */
static void ping(void *link)
{
    send_in_order(link, bytes_of_string("?"), LWS_WRITE_PING);
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    transport_close(link, code, reason);
}

const Transport NETWORK_TRANSPORT = {
    .offer = offer,
    .deliver = deliver,
    .ping = ping,
    .close = close_link,
};
