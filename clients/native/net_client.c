#include "clients/native/net_client.h"

#include <stdlib.h>

#include "clients/native/program.h"

static void on_opened(void *owner)
{
    NetClient *remote = owner;
    remote->reached = true;
    remote->failure = (Failure){0};
    if (remote->observer)
        remote->observer->opened(remote->observer_context);
    client_opened(remote->client, monotonic_ms());
    net_client_flush(remote);
}

static void on_received(void *owner, Bytes message, bool is_text)
{
    NetClient *remote = owner;
    if (remote->observer)
        remote->observer->received(remote->observer_context, message, is_text);
    client_received(remote->client, message, is_text, monotonic_ms());
    net_client_flush(remote);
}

static void on_closed(void *owner, int code, Failure failure)
{
    NetClient *remote = owner;
    remote->connection = NULL;
    remote->failure = failure;
    if (remote->observer && remote->observer->closed)
        remote->observer->closed(remote->observer_context, code, failure);
    client_closed(remote->client, code, monotonic_ms());
    net_client_flush(remote);
}

static const ConnectionHandlers HANDLERS = {on_opened, on_received, on_closed};

static void carry_out(NetClient *remote, Command command)
{
    if (command.kind == COMMAND_OPEN || command.kind == COMMAND_CLOSE) {
        connection_close(remote->connection);
        remote->connection = NULL;
    }
    if (command.kind == COMMAND_OPEN) {
        ConnectionDef def = {.address = &remote->address, .handlers = &HANDLERS, .owner = remote};
        remote->connection = connection_open(remote->network, &def);
    } else if (remote->connection) {
        connection_send(remote->connection, command.message, command.kind == COMMAND_SEND_TEXT);
    }
}

void net_client_flush(NetClient *remote)
{
    for (Command command; client_next_command(remote->client, &command);)
        carry_out(remote, command);
}

void net_client_create(NetClient *remote, EventLoop *network)
{
    *remote = (NetClient){
        .client = client_create(must_have(malloc(client_size()))),
        .network = network,
    };
}

void net_client_destroy(NetClient *remote)
{
    client_leave(remote->client);
    net_client_flush(remote);
    connection_close(remote->connection);
    free(remote->client);
    *remote = (NetClient){0};
}

void net_client_connect(NetClient *remote, const WebAddress *address, ClientDef def)
{
    remote->address = *address;
    remote->address.watch = def.watch;
    remote->reached = false;
    remote->failure = (Failure){0};
    def.seed = random_seed();
    client_connect(remote->client, &def, monotonic_ms());
    net_client_flush(remote);
}

const Failure *net_client_fatal_failure(const NetClient *remote)
{
    bool hopeless = !remote->reached && remote->failure.kind != FAILURE_NONE &&
                    !failure_is_crowding(remote->failure);
    return hopeless ? &remote->failure : NULL;
}

uint32_t random_seed(void)
{
    uint32_t seed;
    if (uv_random(NULL, NULL, &seed, sizeof seed, 0, NULL) != 0)
        seed = (uint32_t)uv_hrtime();
    return seed;
}
