#include "server/net/http.h"

#include "server/base/allocate.h"
#include "server/net/response_head.h"
#include "server/net/write_watcher.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESPONSE_BYTES = 128 * 1024 * 1024, /* of all bodies larger than a chunk, together */
};

const char *http_path_rest(const HttpRequest *request)
{
    return request->target + strcspn(request->route->path, ":");
}

const char *http_query(const HttpRequest *request, const char *name)
{
    size_t length = strlen(name);
    const char *end = request->target + request->target_size;
    for (const char *item = strchr(request->target, '\0') + 1; item < end;
         item = strchr(item, '\0') + 1) {
        if (strncmp(item, name, length) == 0 && (item[length] == '=' || item[length] == '\0'))
            return item + length + (item[length] == '=');
    }
    return NULL;
}

bool http_query_number(HttpRequest *request, const char *name, uint32_t *number)
{
    const char *text = http_query(request, name);
    if (text == NULL)
        return true;
    unsigned long long value = strtoull(text, NULL, 10);
    if (text[0] != '\0' && text[strspn(text, "0123456789")] == '\0' && value <= UINT32_MAX) {
        *number = (uint32_t)value;
        return true;
    }
    char message[96];
    snprintf(message, sizeof message, "\"%s\" must be a whole number.", name);
    http_respond_error(request, 400, message);
    return false;
}

bool http_is_local(const HttpRequest *request)
{
    return request->is_local;
}

bool http_is_internal(const HttpRequest *request)
{
    return request->is_internal;
}

bool http_is_shared_address(const HttpRequest *request, Address address)
{
    return trust_is_shared(&request->connection->network->trust, address);
}

bool http_is_awaited(const HttpRequest *request)
{
    return request->connection != NULL && !request->connection->network->stopping;
}

bool http_accepts_gzip(const HttpRequest *request)
{
    return request->accepts_gzip;
}

Address http_address(const HttpRequest *request)
{
    return request->address;
}

bool http_is_foreign(const HttpRequest *request)
{
    return request->is_foreign;
}

void http_forbid_framing(HttpRequest *request)
{
    request->is_unframed = true;
}

bool http_is_post(const HttpRequest *request)
{
    return request->is_post;
}

const char *http_authorization(const HttpRequest *request)
{
    return request->authorization;
}

const char *http_session(const HttpRequest *request)
{
    return request->session;
}

/* Keeps the body until it has been sent. False if too much is being kept already. */
static bool hold_body(HttpRequest *request, const HttpResponse *response)
{
    Network *network = request->connection->network;
    size_t size = response->body.size;
    request->body = response->body;
    if (response->is_static || size == 0)
        return true;
    if (size > CHUNK_BYTES && network->response_bytes > MAX_RESPONSE_BYTES)
        return false;
    if (request->owner == NULL) {
        request->owner = allocate(size);
        request->body.data = memcpy(request->owner, response->body.data, size);
    }
    request->owned_bytes = size;
    network->response_bytes += size;
    return true;
}

static bool has_version(const HttpRequest *request, const char *etag)
{
    char quoted[128];
    snprintf(quoted, sizeof quoted, "\"%s\"", etag);
    return strstr(request->if_none_match, quoted) != NULL ||
           string_equal(request->if_none_match, "*");
}

/* Takes the place of the part before it. */
static void hold_part(HttpRequest *request, Bytes part)
{
    Buffer framed = {0};
    char size[24];
    snprintf(size, sizeof size, "%zx\r\n", part.size);
    bool is_chunk = request->takes_chunks && part.size > 0;
    buffer_add(&framed, bytes_of_string(is_chunk ? size : ""));
    buffer_add(&framed, part);
    buffer_add(&framed, bytes_of_string(is_chunk ? "\r\n" : ""));
    buffer_add(&framed,
               bytes_of_string(request->takes_chunks && request->more == NULL ? "0\r\n\r\n" : ""));

    request->connection->network->response_bytes += framed.size - request->owned_bytes;
    free(request->owner);
    request->owner = framed.data;
    request->owned_bytes = framed.size;
    request->body = buffer_bytes(&framed);
}

void http_send_part(HttpRequest *request, Bytes part, bool is_last)
{
    if (request->connection == NULL) {
        request_free(request);
        return;
    }
    request->more = is_last ? NULL : request->more;
    hold_part(request, part);
    request->answered = true;
    write_watcher_await(request->connection);
}

void http_break_off(HttpRequest *request)
{
    request->answered = true;
    if (request->connection != NULL)
        connection_drop(request->connection);
    else
        request_free(request);
}

void http_respond(HttpRequest *request, const HttpResponse *response)
{
    static const HttpResponse TOO_BUSY = {.status = 503};
    Connection *connection = request->connection;
    if (request->route != NULL)
        request->route->unanswered--;
    request->owner = response->owner;
    request->more_context = response->more_context;
    request->release = response->release;
    request->is_last |= response->closes;
    if (connection == NULL) {
        request_free(request);
        return;
    }

    int status = response->status != 0 ? response->status : 200;
    if (status == 200 && response->etag != NULL && has_version(request, response->etag))
        status = 304;
    if (status != 304 && !request->is_head && !hold_body(request, response)) {
        connection_note_refusal(connection, REFUSAL_BUSY, NULL);
        free(request->owner);
        request->owner = NULL;
        request->body = (Bytes){0};
        response = &TOO_BUSY;
        status = response->status;
    }
    if (response->more != NULL && !request->is_head) {
        request->more = response->more;
        hold_part(request, request->body);
    }
    response_head_write(request, response, status);
    request->answered = true;
    if (request->is_deferred)
        write_watcher_await(connection);
}

static void respond_owned(HttpRequest *request, int status, const char *type, char *text)
{
    HttpResponse response = {.status = 500};
    if (text != NULL)
        response = (HttpResponse){status, type, bytes_of_string(text), .owner = text};
    http_respond(request, &response);
}

void http_respond_json(HttpRequest *request, char *json)
{
    respond_owned(request, 200, HTTP_JSON, json);
}

void http_respond_error(HttpRequest *request, int status, const char *message)
{
    if (strncmp(request->target, "/api/", strlen("/api/")) == 0) {
        cJSON *body = cJSON_CreateObject();
        cJSON_AddStringToObject(body, "error", message);
        respond_owned(request, status, HTTP_JSON, cJSON_PrintUnformatted(body));
        cJSON_Delete(body);
    } else {
        char *line = NULL;
        respond_owned(request, status, HTTP_TEXT,
                      asprintf(&line, "%s\n", message) < 0 ? NULL : line);
    }
}
