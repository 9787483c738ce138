/* A request and its response, on a connection. The callbacks return what the library expects. */
#pragma once

#include "server/net/connection.h"
#include "server/net/http.h"

/* A whole request has come. */
int exchange_begin(Connection *connection);
int exchange_writable(Connection *connection);
/* Answers a request without routing it, and closes the connection. */
int exchange_refuse(Connection *connection, int status, const char *message);
/* The connection is ending. */
void exchange_abandon(Connection *connection);
