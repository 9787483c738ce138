#include "tests/server/storage/backend.h"

#include "server/base/allocate.h"
#include "server/storage/redis_store.h"
#include "server/storage/sqlite_store.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void open_store(Backend *backend)
{
    assert_int_equal(uv_loop_init(&backend->loop), 0);
    if (backend->kind == BACKEND_REDIS) {
        backend->redis = redis_open(
            &(RedisDef){.loop = &backend->loop, .url = &backend->server.url, .timeout_ms = 30000});
        backend->store = redis_store_open(backend->redis, backend->caps);
        RUN_UNTIL(&backend->loop, redis_is_up(backend->redis));
        return;
    }
    char problem[DATABASE_PROBLEM_SIZE];
    const char *folder = backend->kind == BACKEND_DISK ? backend->folder : NULL;
    backend->store = sqlite_store_open(&backend->loop, folder, backend->caps, problem);
    assert_string_equal(problem, "");
}

static void close_store(Backend *backend)
{
    store_close(backend->store);
    if (backend->kind == BACKEND_REDIS)
        redis_close(backend->redis);
    finish_loop(&backend->loop);
}

Backend *backend_create(BackendKind kind, StoreCaps caps)
{
    Backend *backend = allocate(sizeof *backend);
    *backend = (Backend){.kind = kind, .caps = caps};
    if (kind == BACKEND_REDIS)
        redis_server_start(&backend->server);
    if (kind == BACKEND_DISK) {
        /* The odd characters are those that mean something in SQLite's URIs. */
        const char *temporary = getenv("TMPDIR");
        snprintf(backend->folder, sizeof backend->folder, "%s/carom test?#%%41-XXXXXX",
                 temporary != NULL ? temporary : "/tmp");
        assert_non_null(mkdtemp(backend->folder));
    }
    open_store(backend);
    return backend;
}

void backend_destroy(Backend *backend)
{
    close_store(backend);
    if (backend->kind == BACKEND_REDIS)
        redis_server_stop(&backend->server);
    if (backend->kind == BACKEND_DISK) {
        char path[512];
        snprintf(path, sizeof path, "%s/" DATABASE_FILE, backend->folder);
        /* A clean stop leaves this one file, so that copying it is a backup. */
        assert_int_equal(unlink(path), 0);
        assert_int_equal(rmdir(backend->folder), 0);
    }
    free(backend);
}

void backend_reopen(Backend *backend)
{
    if (backend->kind == BACKEND_MEMORY)
        return;
    close_store(backend);
    open_store(backend);
}

typedef struct Reading {
    StoreCallback *done;
    void *context;
    bool answered;
} Reading;

static void on_read(void *context, const StoreReply *reply)
{
    Reading *reading = context;
    if (reply->status != STORE_OK)
        fail_msg("the read failed: %s", reply->problem);
    reading->done(reading->context, reply);
    reading->answered = true;
}

void backend_read(Backend *backend, StoreQuery query, StoreCallback *done, void *context)
{
    Reading reading = {done, context, false};
    store_read(backend->store, query, on_read, &reading);
    assert_false(reading.answered);
    RUN_UNTIL(&backend->loop, reading.answered);
}
