#include "server/net/exchange.h"

#include "common/text.h"
#include "proto/url/url.h"
#include "server/base/allocate.h"
#include "server/base/log.h"
#include "server/net/headers.h"
#include "server/net/request.h"
#include "server/net/write_watcher.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_UNANSWERED = 256, /* for each route */
};

void exchange_abandon(Connection *connection)
{
    HttpRequest *request = connection->request;
    if (request == NULL)
        return;
    write_watcher_close(connection);
    connection->request = NULL;
    request->connection = NULL;
    connection->network->response_bytes -= request->owned_bytes;
    if (request->answered)
        request_free(request);
}

static bool write_chunk(Connection *connection, HttpRequest *request)
{
    uint8_t *outbox = connection_outbox(connection);
    size_t head_size = request->head_size;
    size_t size = request->body.size < CHUNK_BYTES ? request->body.size : CHUNK_BYTES;
    memcpy(outbox, request->head, head_size);
    if (size > 0)
        memcpy(outbox + head_size, request->body.data, size);
    ssize_t sent = head_size + size > 0 ? connection_write_some(connection, head_size + size) : 0;
    if (sent < 0)
        return false;

    size_t of_head = (size_t)sent < head_size ? (size_t)sent : head_size;
    size_t of_body = (size_t)sent - of_head;
    request->head_size -= of_head;
    memmove(request->head, request->head + of_head, request->head_size);
    if (of_body > 0)
        request->body = (Bytes){request->body.data + of_body, request->body.size - of_body};
    return true;
}

int exchange_writable(Connection *connection)
{
    HttpRequest *request = connection->request;
    if (connection->phase == PHASE_CLOSING)
        return -1;
    if (request == NULL || !request->answered)
        return 0;
    if (!connection_is_blocked(connection) && !write_chunk(connection, request))
        return -1;
    if (request->head_size + request->body.size > 0 || connection_is_blocked(connection)) {
        connection_enter(connection, PHASE_RESPONSE);
        write_watcher_open(connection, exchange_writable);
        write_watcher_await(connection);
        return 0;
    }

    if (request->more != NULL) {
        if (connection->network->stopping)
            return -1;
        connection_enter(connection, PHASE_RESPONSE);
        request->answered = false;
        request->more(request->more_context, request);
        return 0;
    }
    bool is_last = request->is_last || connection->network->stopping;
    exchange_abandon(connection);
    connection_set_deaf(connection, false);
    if (is_last || lws_http_transaction_completed(connection->wsi) != 0)
        return -1;
    connection_enter(connection, PHASE_KEEP_ALIVE);
    return 0;
}

static HttpRequest *open_request(Connection *connection)
{
    exchange_abandon(connection);
    HttpRequest *request = allocate(sizeof *request);
    request->connection = connection;
    request->is_head = lws_hdr_total_length(connection->wsi, WSI_TOKEN_HEAD_URI) > 0;
    request->is_post = lws_hdr_total_length(connection->wsi, WSI_TOKEN_POST_URI) > 0;
    connection->request = request;
    connection->network->requests_total++;
    connection_enter(connection, PHASE_RESPONSE);
    return request;
}

static int refuse(HttpRequest *request, int status, const char *message)
{
    Connection *connection = request->connection;
    request->is_last = true;
    http_respond_error(request, status, message);
    exchange_writable(connection);
    return -1;
}

int exchange_refuse(Connection *connection, int status, const char *message)
{
    return refuse(open_request(connection), status, message);
}

static enum lws_token_indexes path_header(const HttpRequest *request)
{
    if (request->is_post)
        return WSI_TOKEN_POST_URI;
    return request->is_head ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI;
}

/* The library lets "/%00" through. */
static bool has_hidden_ending(const HttpRequest *request, struct lws *wsi)
{
    return strlen(request->target) != (size_t)lws_hdr_total_length(wsi, path_header(request));
}

/* The library has decoded both, and has resolved any "..". */
static bool read_target(HttpRequest *request, struct lws *wsi)
{
    if (lws_hdr_copy(wsi, request->target, MAX_TARGET_BYTES, path_header(request)) < 0)
        return false;
    size_t size = strlen(request->target) + 1;
    /* An empty item has the same length as one that is not there. */
    for (int i = 0; i < WSI_TOKEN_COUNT; i++) {
        size_t length = (size_t)lws_hdr_fragment_length(wsi, WSI_TOKEN_HTTP_URI_ARGS, i);
        if (length == 0)
            continue;
        if (size + length >= MAX_TARGET_BYTES ||
            lws_hdr_copy_fragment(wsi, request->target + size, (int)(MAX_TARGET_BYTES - size),
                                  WSI_TOKEN_HTTP_URI_ARGS, i) < 0)
            return false;
        size += strlen(request->target + size) + 1;
    }
    request->target_size = size;
    return true;
}

static bool accepts_gzip(const char *encodings)
{
    const char *gzip = strstr(encodings, "gzip");
    if (gzip == NULL)
        return false;
    const char *weight = gzip + strcspn(gzip, ",=");
    return weight[0] != '=' || strtod(weight + 1, NULL) > 0;
}

static void read_headers(HttpRequest *request, const Connection *connection)
{
    Requester requester = headers_requester(connection);
    request->address = requester.address;
    request->is_foreign = !requester.origin_allowed;
    request->is_local = requester.local;
    request->is_internal = requester.internal;
    request->accepts_gzip = accepts_gzip(headers_get(connection, WSI_TOKEN_HTTP_ACCEPT_ENCODING));
    text_copy(request->if_none_match, sizeof request->if_none_match,
              headers_get(connection, WSI_TOKEN_HTTP_IF_NONE_MATCH));
    text_copy(request->authorization, sizeof request->authorization,
              headers_get(connection, WSI_TOKEN_HTTP_AUTHORIZATION));
    text_copy(request->session, sizeof request->session,
              headers_get_other(connection, "carom-session:"));

    const char *origin = headers_get(connection, WSI_TOKEN_ORIGIN);
    Url url;
    if (requester.origin_allowed && url_read(origin, &url))
        text_copy(request->cors_origin, sizeof request->cors_origin, origin);

    bool is_old = !string_equal(headers_get(connection, WSI_TOKEN_HTTP), "HTTP/1.1");
    request->takes_chunks = !is_old;
    request->is_last = is_old || request->is_post ||
                       strcasestr(headers_get(connection, WSI_TOKEN_CONNECTION), "close") != NULL;
    log_debug("%s asks for %s", address_text(requester.address).text, request->target);
}

static bool has_body(const Connection *connection)
{
    const char *length = headers_get(connection, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    return length[strspn(length, "0")] != '\0' ||
           lws_hdr_total_length(connection->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0;
}

static void dispatch(HttpRequest *request, Connection *connection)
{
    Route *route = http_find_route(connection->network->def.routes, request->target);
    if (route == NULL) {
        http_respond_error(request, 404, "There is nothing at this address.");
    } else if (route->unanswered >= MAX_UNANSWERED) {
        connection_note_refusal(connection, REFUSAL_BUSY, route->path);
        http_respond_error(request, 503, "The server is busy. Try again in a moment.");
    } else {
        if (route->is_private)
            request->cors_origin[0] = '\0';
        request->route = route;
        route->unanswered++;
        route->handler(route->context, request);
    }
}

static bool is_private_post(HttpRequest *request, const Connection *connection)
{
    if (!request->is_post || !read_target(request, connection->wsi))
        return false;
    const Route *route = http_find_route(connection->network->def.routes, request->target);
    return route != NULL && route->is_private;
}

int exchange_begin(Connection *connection)
{
    HttpRequest *request = open_request(connection);
    if (connection->network->stopping)
        return refuse(request, 503, "The server is stopping.");
    bool is_get = request->is_head || lws_hdr_total_length(connection->wsi, WSI_TOKEN_GET_URI) > 0;
    if (is_private_post(request, connection)) {
        if (has_body(connection))
            return refuse(request, 400, "Send no body: the arguments go in the query.");
    } else if (!is_get || has_body(connection)) {
        connection_note_refusal(connection, REFUSAL_BAD_REQUEST, NULL);
        return refuse(request, is_get ? 400 : 405, "Only GET and HEAD are served, with no body.");
    }
    if (!read_target(request, connection->wsi)) {
        connection_note_refusal(connection, REFUSAL_BAD_REQUEST, NULL);
        return refuse(request, 414, "The address is too long.");
    }
    if (headers_are_too_large(connection)) {
        connection_note_refusal(connection, REFUSAL_BAD_REQUEST, NULL);
        return refuse(request, 431, HEADERS_TOO_LARGE);
    }
    if (has_hidden_ending(request, connection->wsi)) {
        connection_note_refusal(connection, REFUSAL_BAD_REQUEST, NULL);
        return refuse(request, 400, "The path holds a NUL.");
    }
    read_headers(request, connection);
    dispatch(request, connection);
    request->is_deferred = true;
    if (!request->answered || request->more != NULL)
        write_watcher_open(connection, exchange_writable);
    return exchange_writable(connection);
}
