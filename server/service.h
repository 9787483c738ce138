/*
 * An optional part of the server, such as storage. server/server.c lists them. They start in that
 * order, and every step of stopping takes them in the reverse order.
 */
#pragma once

#include "server/base/metrics.h"
#include "server/base/name_map.h"
#include "server/hub/hub.h"
#include "server/net/http.h"
#include "server/settings.h"

#include <uv.h>

/* What the services share. It outlives them all. */
typedef struct Server {
    const Settings *settings;
    uv_loop_t *loop;
    Hub *hub; /* may be called from any callback of the loop, with clock_ms() for the time */
    Routes *routes;
    Metrics *metrics;
    struct Store *store; /* once storage or the cluster has started */
    NameMap held_names;  /* of stored rooms that could not be restored, and must not be replaced */
    bool lost_data;      /* something could not be saved, so the process exits with 1 */
} Server;

/* Any function but `start` may be NULL. */
typedef struct Service {
    /* Runs before anyone can connect and before the first tick, so it may block, and even run the
     * loop. Sets `*self` for the functions below, or leaves it NULL to stay out. To refuse to
     * start, it logs an error that says what to do and returns false; if it has set `*self`, it is
     * stopped like the others. */
    bool (*start)(Server *server, void **self);

    /* Why /healthz should fail just now, or NULL. */
    const char *(*unready)(void *self);

    /* What is wrong although the games go on, or NULL. Only /healthz?strict fails for it. */
    const char *(*impaired)(void *self);

    /* A signal has come, and /healthz fails already, but the games go on until each service in turn
     * has called `done(waiter)`, which it may do at once. They get a second between them. */
    void (*drain)(void *self, void (*done)(void *waiter), void *waiter);

    /* The rooms tick no more and no new request comes; or a later service refused to start. Save
     * what must be saved, answer the open requests, and close every handle. The loop runs until
     * they and all queued work are gone. */
    void (*stop)(void *self);

    /* The loop has ended. The hub is destroyed after this. */
    void (*destroy)(void *self);
} Service;
