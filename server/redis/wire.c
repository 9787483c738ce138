#include "server/redis/wire.h"

#include "server/base/allocate.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct Wire {
    WireDef def;
    uv_getaddrinfo_t lookup;
    struct addrinfo *addresses, *untried;
    uv_tcp_t socket;
    uv_connect_t connecting;
    redisReader *reader;
    bool has_socket, heard, closed;
    char inbox[64 * 1024];
};

typedef struct Sending {
    uv_write_t request;
    Buffer bytes;
} Sending;

static void fail(Wire *wire, const char *reason)
{
    if (!wire->closed)
        wire->def.failed(wire->def.context, reason);
}

static void destroy(Wire *wire)
{
    uv_freeaddrinfo(wire->addresses);
    redisReaderFree(wire->reader);
    free(wire);
}

static void lend_inbox(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Wire *wire = socket->data;
    *buffer = uv_buf_init(wire->inbox, sizeof wire->inbox);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer)
{
    Wire *wire = socket->data;
    if (size < 0) {
        fail(wire, size == UV_EOF ? "it closed the connection" : uv_strerror((int)size));
        return;
    }
    wire->heard |= size > 0;
    redisReaderFeed(wire->reader, buffer->base, (size_t)size);
    while (!wire->closed) {
        void *reply = NULL;
        if (redisReaderGetReply(wire->reader, &reply) != REDIS_OK)
            fail(wire, "what answers there does not speak the Redis protocol");
        if (reply == NULL)
            return;
        wire->def.replied(wire->def.context, reply);
        freeReplyObject(reply);
    }
}

static void try_next_address(Wire *wire);

static void on_socket_closed(uv_handle_t *socket)
{
    Wire *wire = socket->data;
    wire->has_socket = false;
    if (wire->closed)
        destroy(wire);
    else
        try_next_address(wire);
}

static void on_connected(uv_connect_t *request, int status)
{
    Wire *wire = request->data;
    if (wire->closed)
        return;
    if (status == 0) {
        uv_tcp_nodelay(&wire->socket, 1);
        uv_read_start((uv_stream_t *)&wire->socket, lend_inbox, on_read);
        wire->def.connected(wire->def.context);
    } else if (wire->untried != NULL) {
        uv_close((uv_handle_t *)&wire->socket, on_socket_closed);
    } else {
        fail(wire, uv_strerror(status));
    }
}

static void try_next_address(Wire *wire)
{
    const struct sockaddr *address = wire->untried->ai_addr;
    wire->untried = wire->untried->ai_next;
    uv_tcp_init(wire->def.loop, &wire->socket);
    wire->has_socket = true;
    wire->socket.data = wire->connecting.data = wire;
    int status = uv_tcp_connect(&wire->connecting, &wire->socket, address, on_connected);
    if (status != 0)
        on_connected(&wire->connecting, status);
}

static void on_resolved(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses)
{
    Wire *wire = lookup->data;
    wire->lookup.data = NULL;
    wire->addresses = wire->untried = addresses;
    if (wire->closed)
        destroy(wire);
    else if (status != 0)
        fail(wire, "its name cannot be resolved");
    else
        try_next_address(wire);
}

Wire *wire_open(const WireDef *def)
{
    Wire *wire = allocate(sizeof *wire);
    wire->def = *def;
    wire->reader = redisReaderCreate();
    wire->lookup.data = wire;
    char port[8];
    snprintf(port, sizeof port, "%u", def->url->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    if (wire->reader == NULL ||
        uv_getaddrinfo(def->loop, &wire->lookup, on_resolved, def->url->host, port, &hints) != 0) {
        destroy(wire);
        return NULL;
    }
    return wire;
}

void wire_close(Wire *wire)
{
    wire->closed = true;
    if (wire->lookup.data != NULL)
        uv_cancel((uv_req_t *)&wire->lookup);
    else if (!wire->has_socket)
        destroy(wire);
    else if (!uv_is_closing((uv_handle_t *)&wire->socket))
        uv_close((uv_handle_t *)&wire->socket, on_socket_closed);
}

static void on_sent(uv_write_t *request, int status)
{
    Sending *sending = (Sending *)request;
    Wire *wire = request->data;
    buffer_free(&sending->bytes);
    free(sending);
    if (status != 0)
        fail(wire, uv_strerror(status));
}

bool wire_send(Wire *wire, Buffer *bytes)
{
    Sending *sending = allocate(sizeof *sending);
    sending->request.data = wire;
    sending->bytes = *bytes;
    *bytes = (Buffer){0};
    uv_buf_t all = uv_buf_init((char *)sending->bytes.data, (unsigned)sending->bytes.size);
    if (uv_write(&sending->request, (uv_stream_t *)&wire->socket, &all, 1, on_sent) == 0)
        return true;
    buffer_free(&sending->bytes);
    free(sending);
    return false;
}

void wire_send_last(const Wire *wire, Bytes bytes)
{
    /* Dying resets the connection, which would drop bytes that have not left yet. */
    enum {
        LINGER_MS = 50,
    };
    uv_os_fd_t descriptor;
    if (uv_stream_get_write_queue_size((const uv_stream_t *)&wire->socket) == 0 &&
        uv_fileno((const uv_handle_t *)&wire->socket, &descriptor) == 0 &&
        write(descriptor, bytes.data, bytes.size) > 0)
        poll(NULL, 0, LINGER_MS);
}

bool wire_heard(Wire *wire)
{
    bool heard = wire->heard;
    wire->heard = false;
    return heard;
}
