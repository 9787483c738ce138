#include "server/net/connection.h"

#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/net/first_line.h"
#include "server/net/http_date.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SWEEP_INTERVAL_MS = 100,
    CLOSING_TIMEOUT_MS = 5000,
    /* If sockets run out, a client that has not finished its request by now is dropped for a
     * newcomer. */
    DAWDLING_MS = 1000,
    /* A browser loads the page over several sockets, even where few WebSockets are allowed. */
    SPARE_SOCKETS_PER_ADDRESS = 64,
};

void connection_note_refusal(const Connection *connection, int reason, const char *detail)
{
    refusals_add(connection->network->def.refusals, reason, address_text(connection->address).text,
                 detail);
}

static bool awaits_request(const Connection *connection)
{
    return connection->phase == PHASE_REQUEST || connection->phase == PHASE_KEEP_ALIVE;
}

static double timeout_ms(const Connection *connection)
{
    const NetworkOptions *options = connection->network->def.options;
    if (awaits_request(connection))
        return options->request_timeout_ms;
    return connection->phase == PHASE_RESPONSE ? connection->network->def.silence_timeout_ms
                                               : CLOSING_TIMEOUT_MS;
}

/* libwebsockets 4.1 reads nothing during a response. If the client hangs up or sends more in that
 * time, and there is no write watcher, the loop would spin until the response is done. */
static bool keeps_loop_spinning(const Connection *connection, double now_ms)
{
    struct pollfd readable = {.fd = connection->descriptor, .events = POLLIN};
    return connection->phase == PHASE_RESPONSE && !connection->is_deaf &&
           now_ms - connection->since_ms > 3 * SWEEP_INTERVAL_MS && poll(&readable, 1, 0) > 0;
}

static bool is_stalled(const Connection *connection)
{
    return connection->is_full || connection_is_blocked(connection);
}

static void expire(Connection *connection)
{
    if (connection->phase == PHASE_REQUEST)
        connection_note_refusal(connection, REFUSAL_REQUEST_TIMEOUT, NULL);
    else if (connection->phase == PHASE_RESPONSE && is_stalled(connection))
        connection_note_refusal(connection, REFUSAL_STALLED_READER, NULL);
    connection_drop(connection);
}

static void sweep(uv_timer_t *timer)
{
    Network *network = timer->data;
    double now_ms = clock_ms();
    LIST_EACH (node, &network->timed) {
        Connection *connection = LIST_ITEM(node, Connection, timed);
        if (now_ms - connection->since_ms >= timeout_ms(connection))
            expire(connection);
        else if (keeps_loop_spinning(connection, now_ms))
            connection_drop(connection);
    }
    if (list_is_empty(&network->timed))
        uv_timer_stop(timer);
}

void connection_enter(Connection *connection, Phase phase)
{
    Network *network = connection->network;
    if (connection->phase == PHASE_DROPPED)
        return;
    connection->phase = phase;
    if (phase == PHASE_OPEN || phase == PHASE_DROPPED) {
        list_remove(&connection->timed);
        return;
    }
    connection->since_ms = clock_ms();
    list_append(&network->timed, &connection->timed);
    if (!connection->is_websocket && connection->wsi != NULL)
        lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0);
    if (!network->stopping && !uv_is_active((uv_handle_t *)&network->sweep))
        uv_timer_start(&network->sweep, sweep, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS);
}

void connection_set_deaf(Connection *connection, bool deaf)
{
    int change = deaf ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE;
    if (connection->is_deaf != deaf)
        lws_rx_flow_control(connection->wsi, change | LWS_RXFLOW_REASON_USER_BOOL |
                                                 LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
    connection->is_deaf = deaf;
}

void connection_drop(Connection *connection)
{
    if (connection->phase == PHASE_DROPPED)
        return;
    int descriptor = connection->descriptor;
    /* Otherwise the kernel would keep the unsent data, and keep trying to send it. */
    if (connection->wsi != NULL && is_stalled(connection))
        setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
                   sizeof(struct linger));
    /* The library then reads end-of-file, and closes the socket in the usual way. */
    shutdown(descriptor, SHUT_RDWR);
    connection_set_deaf(connection, false);
    connection_enter(connection, PHASE_DROPPED);
}

void connection_drop_unasking(Network *network)
{
    LIST_EACH (node, &network->timed) {
        Connection *connection = LIST_ITEM(node, Connection, timed);
        if (awaits_request(connection))
            connection_drop(connection);
    }
}

/*
 * Writes directly to the socket. The library's manual allows writing only in its writable callback.
 * But requesting that callback takes three more system calls, and doubles the cost of a snapshot.
 * Even lws_write adds a tenth, in cache misses. So the library is used only for TLS, and for bytes
 * that the kernel did not take, which it buffers and sends later.
 */
bool connection_write(Connection *connection, size_t size)
{
    Network *network = connection->network;
    uint8_t *bytes = connection_outbox(connection);
    ssize_t taken =
        network->is_secure ? 0 : send(connection->descriptor, bytes, size, MSG_NOSIGNAL);
    size_t sent = taken > 0 ? (size_t)taken : 0;
    /* LWS_WRITE_HTTP means bytes as they are, also on a WebSocket. */
    if (sent < size && lws_write(connection->wsi, bytes + sent, size - sent, LWS_WRITE_HTTP) < 0) {
        connection_drop(connection);
        return false;
    }
    network->sent_bytes += size;
    return true;
}

ssize_t connection_write_some(Connection *connection, size_t size)
{
    if (connection->network->is_secure)
        return connection_write(connection, size) ? (ssize_t)size : -1;
    ssize_t taken = send(connection->descriptor, connection_outbox(connection), size, MSG_NOSIGNAL);
    if (taken < 0 && errno != EAGAIN) {
        connection_drop(connection);
        return -1;
    }
    taken = taken < 0 ? 0 : taken;
    connection->is_full = (size_t)taken < size;
    connection->network->sent_bytes += (size_t)taken;
    return taken;
}

/* Answers before the request has been read. Over TLS that would cost a handshake, so there the
 * socket is only closed. */
static void turn_away(Network *network, int descriptor, Address peer, NetworkRefusal reason)
{
    char answer[160];
    snprintf(answer, sizeof answer,
             "HTTP/1.1 %s\r\nDate: %s\r\nRetry-After: 5\r\nContent-Length: 0\r\n"
             "Connection: close\r\n\r\n",
             reason == REFUSAL_CONNECTIONS_PER_ADDRESS ? "429 Too Many Requests"
                                                       : "503 Service Unavailable",
             http_date_now().text);
    refusals_add(network->def.refusals, reason, address_text(peer).text, NULL);
    if (!network->is_secure) {
        send(descriptor, answer, strlen(answer), MSG_NOSIGNAL);
        shutdown(descriptor, SHUT_WR);
        /* Closing with bytes unread would reset the connection, and could lose the answer. */
        recv(descriptor, network->header, sizeof network->header, 0);
    }
    close(descriptor);
}

/* Idle sockets must not keep out clients that have a request to send. */
static bool make_room(Network *network, double now_ms)
{
    LIST_EACH (node, &network->timed) {
        Connection *oldest = LIST_ITEM(node, Connection, timed);
        if (now_ms - oldest->since_ms < DAWDLING_MS)
            break;
        if (awaits_request(oldest)) {
            connection_drop(oldest);
            return true;
        }
    }
    return false;
}

/* `first` holds the bytes already read from the socket, or their replacement. It is never a whole
 * request. */
static void hand_to_library(Connection *connection, Bytes first)
{
    /* If it fails, it closes the descriptor. */
    struct lws *wsi = lws_adopt_socket_vhost_readbuf(
        connection->network->vhost, connection->descriptor, (const char *)first.data, first.size);
    if (wsi == NULL) {
        connection_destroy(connection);
        return;
    }
    connection->wsi = wsi;
    lws_set_wsi_user(wsi, connection);
    lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
}

static ssize_t peek(const Connection *connection)
{
    return recv(connection->descriptor, connection->network->header, MAX_HEADER_BYTES, MSG_PEEK);
}

static void hand_over_mended(Connection *connection, ssize_t peeked)
{
    char *request = connection->network->header;
    Buffer mended = {0};
    size_t replaced =
        peeked > 0 ? first_line_mend((Bytes){(uint8_t *)request, (size_t)peeked}, &mended) : 0;
    if (replaced > 0)
        recv(connection->descriptor, request, replaced, 0);
    hand_to_library(connection, buffer_bytes(&mended));
    buffer_free(&mended);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

/* A connection that was dropped in the meantime also arrives here, and reads end-of-file. */
static void on_first_bytes(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    Connection *connection = poll->data;
    Pacer *pacer = connection->network->def.pacer;
    uv_close((uv_handle_t *)poll, free_handle);
    hand_over_mended(connection, peek(connection));
    pacer_catch_up(pacer, clock_ms());
}

static bool await_first_bytes(Connection *connection)
{
    uv_poll_t *poll = allocate(sizeof *poll);
    if (uv_poll_init_socket(connection->network->def.loop, poll, connection->descriptor) != 0) {
        free(poll);
        return false;
    }
    poll->data = connection;
    uv_poll_start(poll, UV_READABLE, on_first_bytes);
    return true;
}

static void adopt(Network *network, int descriptor, Address peer, AddressCount *entry)
{
    Connection *connection = allocate(sizeof *connection);
    *connection = (Connection){
        .network = network, .descriptor = descriptor, .address = peer, .address_count = entry};
    list_init(&connection->timed);
    network->sockets++;
    connection_enter(connection, PHASE_REQUEST);
    ssize_t peeked = network->is_secure ? 0 : peek(connection);
    if (peeked >= 0 || errno != EAGAIN || !await_first_bytes(connection))
        hand_over_mended(connection, peeked);
}

void connection_accept(void *context, int descriptor, Address peer, bool last)
{
    Network *network = context;
    double now_ms = clock_ms();
    pacer_catch_up(network->def.pacer, now_ms);

    bool exempt = address_is_loopback(peer) || trust_is_proxy(&network->trust, peer);
    uint32_t limit = network->def.options->max_connections_per_address + SPARE_SOCKETS_PER_ADDRESS;
    AddressCount *entry = exempt ? NULL : address_counts_add(&network->http_counts, peer, limit);
    if (!exempt && entry == NULL) {
        turn_away(network, descriptor, peer, REFUSAL_CONNECTIONS_PER_ADDRESS);
    } else if (last ||
               (network->sockets >= network->capacity.sockets && !make_room(network, now_ms))) {
        address_counts_remove(&network->http_counts, entry);
        turn_away(network, descriptor, peer, last ? REFUSAL_DESCRIPTORS : REFUSAL_CONNECTIONS);
    } else {
        adopt(network, descriptor, peer, entry);
    }
}

int connection_admit_websocket(Connection *connection, Requester requester)
{
    Network *network = connection->network;
    Refusals *refusals = network->def.refusals;
    if (network->refusing || network->websockets >= network->capacity.websockets) {
        refusals_add(refusals, network->refusing ? (int)REFUSAL_UNAVAILABLE : REFUSAL_CONNECTIONS,
                     address_text(requester.address).text, NULL);
        return HTTP_STATUS_SERVICE_UNAVAILABLE;
    }
    uint32_t limit = network->def.options->max_connections_per_address;
    AddressCount *entry = NULL;
    if (!requester.local) {
        entry = address_counts_add(&network->websocket_counts, requester.address, limit);
        if (entry == NULL) {
            refusals_add(refusals, REFUSAL_CONNECTIONS_PER_ADDRESS,
                         address_text(requester.address).text, NULL);
            return 429;
        }
    }
    address_counts_remove(&network->http_counts, connection->address_count);
    connection->address_count = entry;
    connection->address = requester.address;
    connection->is_websocket = true;
    network->websockets++;
    network->connections_total++;
    return 0;
}

void connection_destroy(Connection *connection)
{
    Network *network = connection->network;
    connection_enter(connection, PHASE_DROPPED);
    address_counts_remove(connection->is_websocket ? &network->websocket_counts
                                                   : &network->http_counts,
                          connection->address_count);
    network->websockets -= connection->is_websocket;
    network->sockets--;
    free(connection);
}
