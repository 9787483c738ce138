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
    /* Takes over the descriptor. If it is the `last` that the process has, it must close it. */
    void (*accepted)(void *context, int descriptor, Address peer, bool last);
} ListenerDef;

typedef struct Listener {
    ListenerDef def;
    int descriptor;
    int spare; /* given up for a moment, to tell a client that no descriptor is left */
    uint16_t port;
    bool started;
    uv_poll_t poll;
    uv_timer_t pause;
} Listener;

/* Takes the port, but lets nobody connect yet. On failure it logs what to do, and needs no closing.
 */
bool listener_bind(Listener *listener, Address host, uint16_t port);
bool listener_start(Listener *listener, uv_loop_t *loop, const ListenerDef *def);
/* It may be called again. The listener must last until the loop has turned. */
void listener_close(Listener *listener);
