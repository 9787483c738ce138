#include "server/net/write_watcher.h"

#include "server/base/allocate.h"
#include "server/base/clock.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_WRITE_WATCHERS = 16, /* out of the descriptors that capacity.c reserves */
};

struct WriteWatcher {
    uv_poll_t poll;
    int descriptor;
    int (*writable)(Connection *connection);
};

void write_watcher_open(Connection *connection, int (*writable)(Connection *connection))
{
    Network *network = connection->network;
    if (connection->phase == PHASE_DROPPED)
        return;
    if (connection->write_watcher != NULL || network->is_secure ||
        network->write_watchers == MAX_WRITE_WATCHERS)
        return;
    int descriptor = fcntl(connection->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return;
    WriteWatcher *watcher = allocate(sizeof *watcher);
    if (uv_poll_init_socket(network->def.loop, &watcher->poll, descriptor) != 0) {
        close(descriptor);
        free(watcher);
        return;
    }
    watcher->poll.data = connection;
    watcher->descriptor = descriptor;
    watcher->writable = writable;
    connection->write_watcher = watcher;
    network->write_watchers++;
    connection_set_deaf(connection, true);
}

static void on_closed(uv_handle_t *poll)
{
    free(poll);
}

void write_watcher_close(Connection *connection)
{
    WriteWatcher *watcher = connection->write_watcher;
    if (watcher == NULL)
        return;
    uv_close((uv_handle_t *)&watcher->poll, on_closed);
    close(watcher->descriptor);
    connection->write_watcher = NULL;
    connection->network->write_watchers--;
}

static void on_writable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    Connection *connection = poll->data;
    uv_poll_stop(poll);
    if (connection->write_watcher->writable(connection) != 0) {
        connection_enter(connection, PHASE_CLOSING);
        connection_set_deaf(connection, false);
        lws_callback_on_writable(connection->wsi);
    }
    pacer_catch_up(connection->network->def.pacer, clock_ms());
}

void write_watcher_await(Connection *connection)
{
    if (connection->write_watcher != NULL)
        uv_poll_start(&connection->write_watcher->poll, UV_WRITABLE, on_writable);
    else
        lws_callback_on_writable(connection->wsi);
}
