/*
 * The listening socket. It takes only a few connections in each turn of the loop, so a crowd that
 * arrives at once waits in the kernel's queue and the games go on.
 */
#pragma once

#include "server/net/address.h"

#include <uv.h>

typedef struct ListenerDef {
    uint32_t batch;
    void *context;
    /* Takes ownership of the descriptor. If `last` is set, the process has no other left, and the
     * callback must close it. */
    void (*accepted)(void *context, int descriptor, Address peer, bool last);
} ListenerDef;

typedef struct Listener {
    ListenerDef def;
    int descriptor;
    int spare; /* a reserved descriptor, freed briefly to tell a client that none is left */
    uint16_t port;
    bool started;
    uv_poll_t poll;
    uv_timer_t pause;
} Listener;

/* Binds the port, but does not listen yet. On failure it logs what to do, and needs no closing. */
bool listener_bind(Listener *listener, Address host, uint16_t port);
bool listener_start(Listener *listener, uv_loop_t *loop, const ListenerDef *def);
/* Safe to call twice. The listener must stay valid until the loop's next iteration. */
void listener_close(Listener *listener);
