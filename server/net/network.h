/* The sockets of a server: HTTP for its routes and WebSockets for its hub, through libwebsockets.
 */
#pragma once

#include "server/hub/hub.h"
#include "server/net/http.h"
#include "server/net/pacer.h"
#include "server/refusals.h"
#include "server/settings.h"

typedef struct Network Network;

/* For the hub whose sessions a network opens. */
extern const Transport NETWORK_TRANSPORT;

/* All of these must outlive the network. */
typedef struct NetworkDef {
    const Settings *settings;
    uv_loop_t *loop;
    Hub *hub;
    Pacer *pacer;
    Routes *routes;
    Refusals *refusals;
} NetworkDef;

/* Takes the port and checks the certificate, but lets nobody connect yet. Logs why it gives NULL.
 */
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
