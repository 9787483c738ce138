/* Reads the headers of a connection's request, which last only as long as the library's callback.
 */
#pragma once

#include "server/net/connection.h"

/* "" if the request lacks it. It is valid until the next call. */
const char *headers_get(const Connection *connection, enum lws_token_indexes header);

Requester headers_requester(const Connection *connection);
