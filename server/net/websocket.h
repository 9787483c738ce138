/* What comes in on a WebSocket, from its upgrade to its end. */
#pragma once

#include "server/net/connection.h"

#define WEBSOCKET_PATH "/ws/"

/* A request has an Upgrade header. Returns 0 to go on with it, or -1 once it has been refused. */
int websocket_confirm_upgrade(Connection *connection, char *upgrade);
void websocket_open(Connection *connection);
/* Any part of a message, even an empty one. */
void websocket_receive(Connection *connection, Bytes piece);
void websocket_pong(Connection *connection);
/* Tells the hub, and sends nothing more. It may be called again. */
void websocket_end(Connection *connection);
