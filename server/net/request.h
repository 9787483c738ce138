#pragma once

#include "server/net/connection.h"

#include <stdlib.h>

enum {
    MAX_TARGET_BYTES = 2048, /* a path and its query together */
    MAX_RESPONSE_HEAD_BYTES = 1536 + MAX_FRAMERS_BYTES,
    /* Sent in one turn of the loop, so that a download never holds up a tick. */
    CHUNK_BYTES = 32 * 1024,
};

struct HttpRequest {
    Connection *connection; /* NULL once the client has left */
    Route *route;           /* NULL if no handler was given it */
    bool is_head, is_post, is_foreign, is_local, is_internal, accepts_gzip;
    bool takes_chunks; /* else a response in parts ends with the connection */
    bool is_last;      /* the connection closes after it */
    bool is_unframed;
    Address address;
    char authorization[320];
    char session[65];
    char if_none_match[256];
    char cors_origin[300]; /* the site whose script may read the response, or "" */

    /* The path, and then each NAME=VALUE of the query. Each ends in NUL. */
    char target[MAX_TARGET_BYTES];
    size_t target_size;

    bool is_deferred; /* its handler has returned */
    bool answered;    /* and it has no more parts to come */
    char head[MAX_RESPONSE_HEAD_BYTES];
    size_t head_size;
    Bytes body; /* what is still to be sent */
    void *owner;
    size_t owned_bytes;
    HttpHandler *more; /* NULL once the last part has been given */
    void *more_context;
    void (*release)(void *more_context);
};

static inline void request_free(HttpRequest *request)
{
    free(request->owner);
    (request->release != NULL ? request->release : free)(request->more_context);
    free(request);
}
