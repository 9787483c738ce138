#include "clients/native/connection.h"

#include <openssl/x509.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/native/buffer.h"
#include "clients/native/program.h"

enum {
    PATIENCE_MS = 10000, /* for an address to answer, and between the pieces of a download */
    FAREWELL_MS = 1000,
    MAX_WAITING_MESSAGES = 1024,
    REQUEST_CHUNK = 16384,
};

typedef struct Outgoing {
    struct Outgoing *next;
    size_t size;
    bool is_text;
    uint8_t frame[]; /* LWS_PRE bytes for the library's header, then the message */
} Outgoing;

struct WebConnection {
    EventLoop *network;
    const ConnectionHandlers *handlers; /* NULL once the owner has let go */
    void *owner;
    char *host, *path; /* as the request spells them */
    uint16_t port;
    bool secure, is_request;

    uv_getaddrinfo_t *lookup; /* while the name is being looked up */
    struct addrinfo *addresses, *untried;
    uv_timer_t timer;
    struct lws *socket;
    bool reached; /* the other end has accepted, so there is no use in trying another address */
    bool open;
    int close_code;
    Failure failure;

    ByteBuffer incoming;
    size_t max_message;
    Outgoing *first, *last;
    size_t waiting;
};

static void on_timer_closed(uv_handle_t *timer)
{
    WebConnection *connection = timer->data;
    for (Outgoing *next; connection->first; connection->first = next) {
        next = connection->first->next;
        free(connection->first);
    }
    connection->network->connections--;
    uv_freeaddrinfo(connection->addresses);
    buffer_clear(&connection->incoming);
    free(connection->host);
    free(connection->path);
    free(connection);
}

/* The memory goes in a later turn of the loop, so callers up the stack may still look at it. */
static void finish(WebConnection *connection)
{
    const ConnectionHandlers *handlers = connection->handlers;
    connection->handlers = NULL;
    uv_close((uv_handle_t *)&connection->timer, on_timer_closed);
    if (handlers)
        handlers->closed(connection->owner, connection->close_code, connection->failure);
}

/* The first cause is the one to report; the rest follow from it. */
static int fail(WebConnection *connection, Failure failure)
{
    if (connection->failure.kind == FAILURE_NONE)
        connection->failure = failure;
    return -1;
}

static void try_next_address(uv_timer_t *timer);

static void lose_socket(WebConnection *connection)
{
    if (connection->socket)
        lws_set_opaque_user_data(connection->socket, NULL);
    connection->socket = NULL;
    /* "localhost" may stand for ::1 first, while the server listens on 127.0.0.1. */
    if (connection->handlers && !connection->reached && connection->untried)
        uv_timer_start(&connection->timer, try_next_address, 0, 0);
    else
        finish(connection);
}

static void on_deadline(uv_timer_t *timer)
{
    WebConnection *connection = timer->data;
    struct lws *socket = connection->socket;
    fail(connection, (Failure){.kind = FAILURE_TIMEOUT});
    lose_socket(connection);
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void set_deadline(WebConnection *connection, uint64_t delay_ms)
{
    uv_timer_start(&connection->timer, on_deadline, delay_ms, 0);
}

static void try_next_address(uv_timer_t *timer)
{
    WebConnection *connection = timer->data;
    char numeric[INET6_ADDRSTRLEN] = "";
    uv_ip_name(connection->untried->ai_addr, numeric, sizeof numeric);
    connection->untried = connection->untried->ai_next;
    connection->failure = (Failure){0};
    set_deadline(connection, PATIENCE_MS);

    struct lws *socket = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = connection->network->context,
        .address = numeric,
        .port = connection->port,
        .host = connection->host, /* which the certificate is checked against, too */
        .path = connection->path,
        .ssl_connection =
            LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (connection->secure ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .method = connection->is_request ? "GET" : NULL,
        .protocol = connection->is_request ? NULL : PROTOCOL_BINARY,
        .local_protocol_name = CONNECTION_PROTOCOLS[0].name,
        .opaque_user_data = connection,
    });
    /* A failure at this early stage comes with a callback or without one. */
    connection->socket = connection->failure.kind == FAILURE_NONE ? socket : NULL;
    if (!socket && connection->failure.kind == FAILURE_NONE) {
        fail(connection, (Failure){.kind = FAILURE_NO_ANSWER});
        lose_socket(connection);
    }
}

static void on_looked_up(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses)
{
    WebConnection *connection = lookup->data;
    free(lookup);
    connection->lookup = NULL;
    connection->addresses = connection->untried = addresses;
    if (status != 0)
        fail(connection, (Failure){.kind = FAILURE_NO_HOST});
    lose_socket(connection);
}

static char *path_for(const ConnectionDef *def)
{
    const WebAddress *address = def->address;
    char path[URL_SIZE];
    if (def->request)
        snprintf(path, sizeof path, "%s%s", address->prefix, def->request);
    else
        snprintf(path, sizeof path, "%sws/%s%s", address->prefix, address->room,
                 address->watch ? "?watch" : "");
    return must_have(strdup(path));
}

WebConnection *connection_open(EventLoop *network, const ConnectionDef *def)
{
    WebConnection *connection = must_have(malloc(sizeof *connection));
    UrlText authority = address_authority(def->address);
    *connection = (WebConnection){
        .network = network,
        .handlers = def->handlers,
        .owner = def->owner,
        .host = must_have(strdup(authority.text)),
        .path = path_for(def),
        .port = def->address->port,
        .secure = def->address->secure,
        .is_request = def->request != NULL,
        .lookup = must_have(malloc(sizeof(uv_getaddrinfo_t))),
        .close_code = CLOSE_ABNORMAL,
        .max_message = def->max_message ? def->max_message : MAX_SERVER_MESSAGE,
    };
    network->connections++;
    uv_timer_init(&network->loop, &connection->timer);
    connection->timer.data = connection->lookup->data = connection;

    /* The library would look the name up itself, but on this thread, freezing the window. */
    if (uv_getaddrinfo(&network->loop, connection->lookup, on_looked_up, def->address->host, NULL,
                       &(struct addrinfo){.ai_socktype = SOCK_STREAM}) != 0)
        must_have(NULL);
    return connection;
}

void connection_send(WebConnection *connection, Bytes message, bool is_text)
{
    if (!connection->open || !connection->socket)
        return;
    if (connection->waiting == MAX_WAITING_MESSAGES) {
        set_deadline(connection, 0);
        return;
    }
    Outgoing *outgoing = must_have(malloc(sizeof *outgoing + LWS_PRE + message.size));
    *outgoing = (Outgoing){.size = message.size, .is_text = is_text};
    memcpy(outgoing->frame + LWS_PRE, message.data, message.size);
    *(connection->first ? &connection->last->next : &connection->first) = outgoing;
    connection->last = outgoing;
    connection->waiting++;
    lws_callback_on_writable(connection->socket);
}

void connection_close(WebConnection *connection)
{
    if (!connection || !connection->handlers)
        return;
    connection->handlers = NULL;
    if (connection->lookup) {
        uv_cancel((uv_req_t *)connection->lookup);
    } else if (!connection->socket) {
        finish(connection);
    } else if (connection->open) {
        set_deadline(connection, FAREWELL_MS);
        lws_callback_on_writable(connection->socket);
    } else {
        set_deadline(connection, 0);
    }
}

/*
 * The library does not wait for the answer to its close frame, and a server that then writes to
 * the closed socket gets a reset, and loses what it had not yet read. So the close waits for the
 * pong to a last ping, which proves that all before it was read.
 */
static int ask_for_receipt(WebConnection *connection)
{
    uint8_t frame[LWS_PRE + 1] = {0};
    return lws_write(connection->socket, frame + LWS_PRE, 1, LWS_WRITE_PING) < 0 ? -1 : 0;
}

static int write_next(WebConnection *connection)
{
    Outgoing *outgoing = connection->first;
    if (!outgoing)
        return connection->handlers ? 0 : ask_for_receipt(connection);
    connection->first = outgoing->next;
    connection->waiting--;
    int written = lws_write(connection->socket, outgoing->frame + LWS_PRE, outgoing->size,
                            outgoing->is_text ? LWS_WRITE_TEXT : LWS_WRITE_BINARY);
    free(outgoing);
    if (connection->first || !connection->handlers)
        lws_callback_on_writable(connection->socket);
    return written < 0 ? -1 : 0;
}

static int receive(WebConnection *connection, Bytes piece, bool is_last, bool is_text)
{
    ByteBuffer *incoming = &connection->incoming;
    bool is_whole = is_last && incoming->size == 0;
    if (!is_whole && !buffer_add(incoming, piece, connection->max_message))
        return fail(connection, (Failure){.kind = FAILURE_TOO_BIG});
    if (!is_last)
        return 0;
    if (connection->handlers)
        connection->handlers->received(connection->owner,
                                       is_whole && piece.size > 0 ? piece : buffer_bytes(incoming),
                                       is_text);
    buffer_clear(incoming);
    return 0;
}

static Failure diagnose(const WebConnection *connection, struct lws *socket, const char *complaint)
{
    int status = (int)lws_http_client_http_response(socket);
    if (status > HTTP_STATUS_OK)
        return (Failure){.kind = FAILURE_STATUS, .status = status};
    if (connection->reached)
        return (Failure){.kind = FAILURE_NOT_CAROM};
    bool about_tls = complaint && (strcasestr(complaint, "tls") || strcasestr(complaint, "ssl"));
    return (Failure){.kind = about_tls ? FAILURE_TLS : FAILURE_NO_ANSWER};
}

/* Only takes note. The library refuses the connection by itself. */
static void note_certificate(WebConnection *connection, X509_STORE_CTX *store)
{
    connection->reached = true;
    fail(connection, (Failure){FAILURE_CERTIFICATE, X509_STORE_CTX_get_error(store)});
}

static int serve_request(WebConnection *connection, enum lws_callback_reasons reason, Bytes in)
{
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP: {
        int status = (int)lws_http_client_http_response(connection->socket);
        if (status != HTTP_STATUS_OK)
            return fail(connection, (Failure){.kind = FAILURE_STATUS, .status = status});
        return 0;
    }
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP: {
        char chunk[LWS_PRE + REQUEST_CHUNK];
        char *start = chunk + LWS_PRE;
        int size = REQUEST_CHUNK;
        if (connection->handlers)
            set_deadline(connection, PATIENCE_MS);
        return lws_http_client_read(connection->socket, &start, &size) < 0 ? -1 : 0;
    }
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ: return receive(connection, in, false, false);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        if (connection->failure.kind == FAILURE_NONE)
            receive(connection, (Bytes){0}, true, false);
        lose_socket(connection);
        return -1;
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
        fail(connection, (Failure){.kind = FAILURE_NOT_CAROM});
        lose_socket(connection);
        return 0;
    default: return 0;
    }
}

static int serve_socket(WebConnection *connection, enum lws_callback_reasons reason, Bytes in)
{
    struct lws *socket = connection->socket;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        if (!connection->handlers)
            return -1;
        uv_timer_stop(&connection->timer);
        connection->open = true;
        connection->handlers->opened(connection->owner);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(connection, in, lws_is_final_fragment(socket), !lws_frame_is_binary(socket));
    case LWS_CALLBACK_CLIENT_WRITEABLE: return write_next(connection);
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG:
        if (connection->handlers || connection->first)
            return 0;
        lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        if (in.size >= 2)
            connection->close_code = in.data[0] << 8 | in.data[1];
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED: lose_socket(connection); return 0;
    default: return 0;
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    WebConnection *connection = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!connection)
        return 0;
    connection->socket = socket;
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        if (size == 0)
            note_certificate(connection, user);
        return 0;
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER: connection->reached = true; return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_WSI_DESTROY:
        if (!connection->open)
            fail(connection, diagnose(connection, socket, in));
        lose_socket(connection);
        return 0;
    default:
        return (connection->is_request ? serve_request : serve_socket)(connection, reason,
                                                                       (Bytes){in, size});
    }
}

const struct lws_protocols CONNECTION_PROTOCOLS[] = {{.name = "carom", .callback = on_event}, {0}};
