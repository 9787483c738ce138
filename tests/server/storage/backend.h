/* Each kind of store, for tests that all of them must pass. */
#pragma once

#include "server/storage/store.h"
#include "tests/support/redis_server.h"

typedef enum BackendKind {
    BACKEND_MEMORY,
    BACKEND_DISK,
    BACKEND_REDIS,
} BackendKind;

typedef struct Backend {
    BackendKind kind;
    StoreCaps caps;
    uv_loop_t loop;
    Store *store;
    char folder[256];
    RedisServer server;
    Redis *redis;
} Backend;

/* An empty one. */
Backend *backend_create(BackendKind kind, StoreCaps caps);
void backend_destroy(Backend *backend);

/* Closes the store and opens it again, as a restart does. In memory it does nothing. */
void backend_reopen(Backend *backend);

/* Waits until `done` has been called with a reply, which must be STORE_OK. */
void backend_read(Backend *backend, StoreQuery query, StoreCallback *done, void *context);
