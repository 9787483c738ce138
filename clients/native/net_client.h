/* A client core with a real socket under it. */
#pragma once

#include "clients/core/client.h"
#include "clients/native/connection.h"

typedef struct NetClient {
    Client *client;
    EventLoop *network;
    WebAddress address;
    WebConnection *connection;
    bool reached;    /* a socket has opened since net_client_connect */
    Failure failure; /* why the last one did not; FAILURE_NONE once one does */

    /* Optional: hears of all that the socket does, before the core. It may lack `closed`. */
    const ConnectionHandlers *observer;
    void *observer_context;
} NetClient;

void net_client_create(NetClient *remote, EventLoop *network);
/* Gives up the seat, if there is one. */
void net_client_destroy(NetClient *remote);

/* `address` names a room. */
void net_client_connect(NetClient *remote, const WebAddress *address, ClientDef def);
/* Carries out the core's commands. Call it after calls on `client`. */
void net_client_flush(NetClient *remote);

/* Why the server could not be reached even once, if trying on would be of no use; or NULL. */
const Failure *net_client_fatal_failure(const NetClient *remote);

uint32_t random_seed(void);
