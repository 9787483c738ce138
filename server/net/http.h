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

#include "server/net/address.h"
#include "server/net/response.h"

/* The part of the path that matched the route's colon, percent-decoded. It may hold any bytes but
 * NUL. */
const char *http_path_rest(const HttpRequest *request);
/* Percent-decoded. NULL if the query lacks it, and "" if it has no value. */
const char *http_query(const HttpRequest *request, const char *name);
/* Leaves `number` alone if the query lacks it. If it is no whole number, answers the request with
 * 400 and returns false. */
bool http_query_number(HttpRequest *request, const char *name, uint32_t *number);
/* Whether the client is on this machine, and came through no proxy. */
bool http_is_local(const HttpRequest *request);
/* Whether it is on this machine or in a private network, and came through no proxy. */
bool http_is_internal(const HttpRequest *request);
/* Whether every client of some proxy may have `address`. Only while the handler runs. */
bool http_is_shared_address(const HttpRequest *request, Address address);
/* False once the client has left, or the server is stopping. The request must still be answered. */
bool http_is_awaited(const HttpRequest *request);
bool http_accepts_gzip(const HttpRequest *request);
/* The client's, behind any trusted proxy. */
Address http_address(const HttpRequest *request);
/* Whether it comes from the page of a site that is neither this one nor an allowed one. */
bool http_is_foreign(const HttpRequest *request);
/* Only on a private route. A POST has no body either. */
bool http_is_post(const HttpRequest *request);
/* That header, or "". */
const char *http_authorization(const HttpRequest *request);
/* The header Carom-Session, or "". */
const char *http_session(const HttpRequest *request);
/* No site may show the answer in a frame, not even an allowed one. */
void http_forbid_framing(HttpRequest *request);

void http_respond(HttpRequest *request, const HttpResponse *response);
/* The part is copied. Only the last may be empty. */
void http_send_part(HttpRequest *request, Bytes part, bool is_last);
/* Aborts a response in parts, in such a way that the client can tell that it is incomplete. */
void http_break_off(HttpRequest *request);
/* Takes over `json`, which came from malloc(). NULL gives 500. */
void http_respond_json(HttpRequest *request, char *json);
/* Gives {"error":MESSAGE} under /api/, and plain text elsewhere. */
void http_respond_error(HttpRequest *request, int status, const char *message);
