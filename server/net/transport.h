/* What goes out on a WebSocket. */
#pragma once

#include "server/net/connection.h"

/* For the hub whose sessions a network opens. */
extern const Transport NETWORK_TRANSPORT;

/* Sends a close frame after all that is queued, or drops the connection for CLOSE_ABNORMAL. */
void transport_close(Connection *connection, CloseCode code, const char *reason);
/* The socket has room again. */
void transport_flush(Connection *connection);
void transport_discard_queue(Connection *connection);
