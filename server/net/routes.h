/* Which handler answers a path. */
#pragma once

#include "common/memory.h"

typedef struct HttpRequest HttpRequest;
typedef void HttpHandler(void *context, HttpRequest *request);

typedef struct Route {
    const char *path;
    HttpHandler *handler;
    void *context;
    bool is_private;
    uint32_t unanswered;
} Route;

/* Zero is empty. */
typedef struct Routes {
    size_t count;
    Route routes[32];
} Routes;

/* A path may end in a colon and a name, which match the rest of the request's path. If several
 * routes match, the one added last wins, so a module can override a route. */
void http_route(Routes *routes, const char *path, HttpHandler *handler, void *context);
/* The same, but it takes POST too, and no other site may read its answers. */
void http_private_route(Routes *routes, const char *path, HttpHandler *handler, void *context);
/* NULL if there is none. */
Route *http_find_route(Routes *routes, const char *path);
