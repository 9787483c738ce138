/* What a handler answers with. */
#pragma once

#include "server/net/routes.h"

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
    bool closes;               /* the connection */
    const char *etag;          /* without quotes; a client that has this version gets 304 */
    uint32_t max_age_seconds;  /* for which a browser need not ask again */
    const char *download_name; /* makes a browser save it; odd characters become "_" */
    const char *location;      /* of a redirect; printable ASCII */

    /* With this, the body is only the first part. Each time that a part has been sent, `more` is
     * called, and must call http_send_part or http_break_off, at once or later. */
    HttpHandler *more;
    void *more_context;
    void (*release)(void *more_context); /* called at the end; NULL means free() */
} HttpResponse;
