/*
 * How a module serves a route, at once or later:
 *
 *     static void get_replay(void *context, HttpRequest *request)
 *     {
 *         store_load(context, http_path_rest(request), replay_loaded, request);
 *     }
 *
 *     static void replay_loaded(void *request, Bytes file)
 *     {
 *         http_respond(request, &(HttpResponse){.type = "application/octet-stream", .body = file});
 *     }
 *
 *     http_route(server->routes, "/api/replays/:id", get_replay, store);
 *
 * Handlers see GET and HEAD alike. Answer each request exactly once, on the loop's thread. It stays
 * valid until then, even if its client has left or the server is stopping.
 */
#pragma once

#include "server/net/routes.h"

/* What the colon stood for, percent-decoded. It may hold any bytes but NUL. */
const char *http_path_rest(const HttpRequest *request);
/* Percent-decoded. NULL if the query lacks it, and "" if it has no value. */
const char *http_query(const HttpRequest *request, const char *name);
/* Leaves `number` alone if the query lacks it. If it is no whole number, answers the request with
 * 400 and returns false. */
bool http_query_number(HttpRequest *request, const char *name, uint32_t *number);
/* Whether the client is on this machine, and came through no proxy. */
bool http_is_local(const HttpRequest *request);
/* Whether a proxy, trusted or not, says that it passed the request on. */
bool http_is_forwarded(const HttpRequest *request);
/* False once the client has left, or the server is stopping. It must be answered all the same. */
bool http_is_awaited(const HttpRequest *request);
bool http_accepts_gzip(const HttpRequest *request);

#define HTTP_JSON "application/json"
#define HTTP_HTML "text/html; charset=utf-8"
#define HTTP_TEXT "text/plain; charset=utf-8"

typedef struct HttpResponse {
    int status;       /* 0 means 200 */
    const char *type; /* NULL means HTTP_JSON */

    /* The body is copied, unless it is static or has an owner. */
    Bytes body;
    bool is_static;
    void *owner; /* given to free() once the body is no longer needed */

    /* The rest may be left out. */
    bool is_gzip;
    const char *etag;          /* without quotes; a client that has this version gets 304 */
    uint32_t max_age_seconds;  /* for which a browser need not ask again */
    const char *download_name; /* makes a browser save it; odd characters become "_" */
    const char *location;      /* of a redirect; printable ASCII */

    /* With this, the body is only the first part. Each time that a part has been sent, `more` is
     * called, and must call http_send_part or http_break_off, at once or later. */
    HttpHandler *more;
    void *more_context;
    void (*release)(void *more_context); /* in the end; NULL means free() */
} HttpResponse;

void http_respond(HttpRequest *request, const HttpResponse *response);
/* The part is copied. Only the last may be empty. */
void http_send_part(HttpRequest *request, Bytes part, bool is_last);
/* Ends a response in parts so that the client can tell that it is not whole. */
void http_break_off(HttpRequest *request);
/* Takes over `json`, which came from malloc(). NULL gives 500. */
void http_respond_json(HttpRequest *request, char *json);
/* Gives {"error":MESSAGE} under /api/, and plain text elsewhere. */
void http_respond_error(HttpRequest *request, int status, const char *message);
