#include "server/net/transport.h"

#include "common/text.h"
#include "server/base/allocate.h"

#include <stdlib.h>
#include <string.h>

typedef enum Opcode {
    OPCODE_TEXT = 1,
    OPCODE_BINARY = 2,
    OPCODE_CLOSE = 8,
    OPCODE_PING = 9,
} Opcode;

enum {
    FINAL_FRAGMENT = 0x80,
    MAX_SHORT_FRAME_BYTES = 125, /* which is also the most for a close frame */
};

struct Queued {
    Queued *next;
    Opcode opcode;
    uint32_t size;
    uint8_t data[];
};

/* The head of a frame from a server, as in RFC 6455, section 5.2. Returns its size. */
static size_t write_frame_head(uint8_t *head, Opcode opcode, uint64_t size)
{
    size_t size_bytes = size <= MAX_SHORT_FRAME_BYTES ? 0 : size <= UINT16_MAX ? 2 : 8;
    head[0] = FINAL_FRAGMENT | opcode;
    head[1] = size_bytes == 0 ? (uint8_t)size : size_bytes == 2 ? 126 : 127;
    for (size_t i = 0; i < size_bytes; i++)
        head[2 + i] = (uint8_t)(size >> 8 * (size_bytes - 1 - i));
    return 2 + size_bytes;
}

static bool write_frame(Connection *connection, Bytes message, Opcode opcode)
{
    if (message.size > MAX_SERVER_MESSAGE) {
        connection_drop(connection);
        return false;
    }
    uint8_t *frame = connection_outbox(connection);
    size_t head_size = write_frame_head(frame, opcode, message.size);
    memcpy(frame + head_size, message.data, message.size);
    return connection_write(connection, head_size + message.size);
}

static bool is_backed_up(const Connection *connection)
{
    return connection->first_queued != NULL || connection_is_blocked(connection);
}

static void enqueue(Connection *connection, Bytes message, Opcode opcode)
{
    uint32_t limit = connection->network->def.options->max_backlog_bytes;
    /* One message may be larger than the limit, as a host's list of a thousand guests is. */
    if (connection->queued_bytes > 0 && connection->queued_bytes + message.size > limit &&
        opcode == OPCODE_TEXT) {
        connection_note_refusal(connection, REFUSAL_BACKLOG, NULL);
        connection_drop(connection);
        return;
    }
    Queued *queued = allocate(sizeof *queued + message.size);
    *queued = (Queued){.opcode = opcode, .size = (uint32_t)message.size};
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
        write_frame(connection, (Bytes){queued->data, queued->size}, queued->opcode);
        dequeue(connection);
    }
}

void transport_discard_queue(Connection *connection)
{
    while (connection->first_queued != NULL)
        dequeue(connection);
}

static void send_in_order(Connection *connection, Bytes message, Opcode opcode)
{
    if (connection->phase != PHASE_OPEN)
        return;
    if (is_backed_up(connection))
        enqueue(connection, message, opcode);
    else
        write_frame(connection, message, opcode);
}

/* The library's own close works from only some of its callbacks. It also scans its list of timeouts
 * twice for each connection. */
static void send_close_frame(Connection *connection, CloseCode code, const char *reason)
{
    uint8_t payload[MAX_SHORT_FRAME_BYTES + 1] = {code >> 8, code & 0xff};
    Text words = text_in((char *)payload + 2, sizeof payload - 2);
    text_add(&words, reason != NULL ? reason : "");
    send_in_order(connection, (Bytes){payload, 2 + words.length}, OPCODE_CLOSE);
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

static bool try_send(void *link, Bytes message, bool is_text)
{
    Connection *connection = link;
    return connection->phase == PHASE_OPEN && !is_backed_up(connection) &&
           write_frame(connection, message, is_text ? OPCODE_TEXT : OPCODE_BINARY);
}

static void send_reliable(void *link, Bytes message)
{
    send_in_order(link, message, OPCODE_TEXT);
}

/* The library does not report a pong that is empty, so the ping must hold something. */
static void ping(void *link)
{
    send_in_order(link, bytes_of_string("?"), OPCODE_PING);
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    transport_close(link, code, reason);
}

const Transport NETWORK_TRANSPORT = {
    .try_send = try_send,
    .send_reliable = send_reliable,
    .ping = ping,
    .close = close_link,
};
