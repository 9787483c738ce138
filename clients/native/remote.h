/* A client core with a real socket under it. */
#pragma once

#include "clients/core/client.h"
#include "clients/native/connection.h"

typedef struct Remote {
    Client *client;
    Network *network;
    Address address;
    Connection *connection;
    bool reached;    /* a socket has opened since remote_connect */
    Failure failure; /* why the last one did not; FAILURE_NONE once one does */

    /* Optional: hears of all that the socket does, before the core. */
    const ConnectionHandlers *observer;
    void *observer_context;
} Remote;

void remote_create(Remote *remote, Network *network);
/* Gives up the seat, if there is one. */
void remote_destroy(Remote *remote);

/* `address` names a room. */
void remote_connect(Remote *remote, const Address *address, ClientDef def);
/* Carries out the core's commands. Call it after calls on `client`. */
void remote_flush(Remote *remote);

/* Why the server could not be reached even once, if trying on would be of no use; or NULL. */
const Failure *remote_dead_end(const Remote *remote);

uint32_t random_seed(void);
