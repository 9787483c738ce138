#include "server/net/outlet.h"

#include "server/base/allocate.h"
#include "server/base/clock.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_OUTLETS = 16, /* out of the descriptors that capacity.c reserves */
};

struct Outlet {
    uv_poll_t poll;
    int descriptor;
    int (*writable)(Connection *connection);
};

void outlet_open(Connection *connection, int (*writable)(Connection *connection))
{
    Network *network = connection->network;
    if (connection->phase == PHASE_DROPPED)
        return;
    if (connection->outlet != NULL || network->is_secure || network->outlets == MAX_OUTLETS)
        return;
    int descriptor = fcntl(connection->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return;
    Outlet *outlet = allocate(sizeof *outlet);
    if (uv_poll_init_socket(network->def.loop, &outlet->poll, descriptor) != 0) {
        close(descriptor);
        free(outlet);
        return;
    }
    outlet->poll.data = connection;
    outlet->descriptor = descriptor;
    outlet->writable = writable;
    connection->outlet = outlet;
    network->outlets++;
    connection_set_deaf(connection, true);
}

static void on_closed(uv_handle_t *poll)
{
    free(poll);
}

void outlet_close(Connection *connection)
{
    Outlet *outlet = connection->outlet;
    if (outlet == NULL)
        return;
    uv_close((uv_handle_t *)&outlet->poll, on_closed);
    close(outlet->descriptor);
    connection->outlet = NULL;
    connection->network->outlets--;
}

static void on_writable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    Connection *connection = poll->data;
    uv_poll_stop(poll);
    if (connection->outlet->writable(connection) != 0) {
        connection_enter(connection, PHASE_CLOSING);
        connection_set_deaf(connection, false);
        lws_callback_on_writable(connection->wsi);
    }
    pacer_catch_up(connection->network->def.pacer, clock_ms());
}

void outlet_await(Connection *connection)
{
    if (connection->outlet != NULL)
        uv_poll_start(&connection->outlet->poll, UV_WRITABLE, on_writable);
    else
        lws_callback_on_writable(connection->wsi);
}
