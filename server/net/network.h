/* The sockets of a server: HTTP for its routes and WebSockets for its hub, through libwebsockets.
 */
#pragma once

#include "server/net/network_def.h"

/* Binds the port and checks the certificate, but does not listen yet. On failure it logs why, and
 * returns NULL. */
Network *network_create(const NetworkDef *def);
/* Logs why it fails. */
bool network_listen(Network *network);
uint16_t network_port(const Network *network);

/* Serves new connections with what the certificate's files hold now. */
void network_reload_certificate(Network *network);

/* From now on a new WebSocket gets 503. */
void network_refuse_newcomers(Network *network);
/* Takes no more requests, gives the connections a moment to end politely, and closes every handle.
 */
void network_stop(Network *network);
/* Once it has been stopped, and the loop has ended. */
void network_destroy(Network *network);

MetricsSource network_write_metrics;
