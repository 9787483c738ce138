/* Reads the headers of a connection's request, which last only as long as the library's callback.
 */
#pragma once

#include "server/net/connection.h"

#define HEADERS_TOO_LARGE "The request's headers pass 16 KiB. Clear this site's cookies."

/* "" if the request lacks it. It is valid until the next call. */
const char *headers_get(const Connection *connection, enum lws_token_indexes header);

/* The same for one that the library does not know. `name` is in lower case, with the colon. */
const char *headers_get_other(const Connection *connection, const char *name);
/* Whether those that the library knows come to MAX_HEADER_BYTES, at which it cuts each one. */
bool headers_are_too_large(const Connection *connection);
Requester headers_requester(const Connection *connection);
