/* A peer is a front end: it gives its client a socket, a clock and a steady run of frames. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/state.h"
#include "server/base/allocate.h"
#include "tests/network/network_parts.h"

static const double FRAME_JITTER_MS = 0.5;

enum {
    MASK_BYTES = 4, /* in each of a client's frames */
};

static size_t frame_size(size_t payload)
{
    return payload + (payload <= 125 ? 2 : 4);
}

double peer_now(const Peer *peer)
{
    return peer->clock_origin_ms + peer->network->now_ms * (1 + peer->def.drift_ppm / 1e6);
}

static void connect_client(Peer *peer, ClientDef def)
{
    client_create(peer->client);
    client_set_viewport(peer->client, (Viewport){.area = {0, 0, 1280, 720}});
    def.seed = random_below(&peer->network->random, UINT32_MAX);
    client_connect(peer->client, &def, peer_now(peer));
    peer->frame = client_advance(peer->client, peer_now(peer));
}

void peer_start(Peer *peer)
{
    Network *network = peer->network;
    if (peer->def.frames_per_second == 0)
        peer->def.frames_per_second = 60;
    peer->clock_origin_ms = random_between(&network->random, 0, 1e7);
    peer->next_frame_ms = network->now_ms + random_between(&network->random, 0, 20);
    /* A client may assume nothing of the memory that it is given. */
    peer->client = memset(reallocate(NULL, client_size()), 0xa5, client_size());
    connect_client(peer, peer->def.client);
}

static void open_connection(Peer *peer)
{
    Connection *connection = allocate(sizeof *connection);
    connection->peer = peer;
    connection->next = peer->network->connections;
    connection->up.held_until_ms = peer->offline ? INFINITY : peer->stalled_until_ms;
    connection->server_done = peer->offline;
    peer->network->connections = connection;
    peer->connection = connection;
    peer->opens++;
    connection_send(connection, &connection->up, PACKET_OPEN, (Bytes){0});
}

static void close_connection(Peer *peer)
{
    if (peer->connection != NULL)
        connection_close(peer->connection, &peer->connection->up, CLOSE_NORMAL);
    peer->connection = NULL;
}

void peer_run_commands(Peer *peer)
{
    for (Command command; client_next_command(peer->client, &command);) {
        Connection *connection = peer->connection;
        /* A client must not open a second socket, or use one that it does not have. */
        if ((command.kind == COMMAND_OPEN) != (connection == NULL))
            abort();
        if (command.kind == COMMAND_OPEN) {
            open_connection(peer);
        } else if (command.kind == COMMAND_CLOSE) {
            close_connection(peer);
        } else {
            PacketKind kind = command.kind == COMMAND_SEND_TEXT ? PACKET_TEXT : PACKET_BINARY;
            connection_send(connection, &connection->up, kind, command.message);
            peer->messages_sent++;
            peer->bytes_sent += frame_size(command.message.size) + MASK_BYTES;
        }
    }
}

static void note_gap(Peer *peer)
{
    double now_ms = peer->network->now_ms;
    if (peer->snapshot_ms > 0)
        peer->gaps[(int)fmin(now_ms - peer->snapshot_ms, LONGEST_GAP_MS)]++;
    peer->snapshot_ms = now_ms;
}

void peer_receive(Connection *connection, const Packet *packet)
{
    Peer *peer = connection->peer;
    if (peer->connection != connection)
        return;
    switch (packet->kind) {
    case PACKET_OPEN: client_opened(peer->client, peer_now(peer)); break;
    case PACKET_PING: connection_send(connection, &connection->up, PACKET_PING, (Bytes){0}); break;
    case PACKET_CLOSE:
        peer->connection = NULL;
        client_closed(peer->client, packet->close_code, peer_now(peer));
        break;
    default:
        peer->messages_received++;
        peer->bytes_received += frame_size(packet->size);
        if (packet->kind == PACKET_BINARY)
            note_gap(peer);
        if (peer->def.on_message != NULL)
            peer->def.on_message(peer->def.context, (Bytes){packet->data, packet->size},
                                 packet->kind == PACKET_TEXT);
        client_received(peer->client, (Bytes){packet->data, packet->size},
                        packet->kind == PACKET_TEXT, peer_now(peer));
    }
    peer_run_commands(peer);
}

static void stall_now_and_then(Peer *peer)
{
    Network *network = peer->network;
    Line line = peer->def.line;
    if (line.stall_every_ms == 0 || network->now_ms < peer->next_stall_ms)
        return;
    if (peer->next_stall_ms > 0)
        peer_stall(peer, line.stall_ms);
    peer->next_stall_ms =
        network->now_ms + line.stall_every_ms * random_between(&network->random, 0.5, 1.5);
}

void peer_draw(Peer *peer)
{
    double jitter_ms = random_between(&peer->network->random, -FRAME_JITTER_MS, FRAME_JITTER_MS);
    peer->next_frame_ms += 1000 / peer->def.frames_per_second + jitter_ms;
    stall_now_and_then(peer);
    peer->frame = peer->def.headless ? client_advance(peer->client, peer_now(peer))
                                     : client_frame(peer->client, peer_now(peer));
    peer->lead_ticks = (double)(peer->frame->tick - peer->network->tick) +
                       peer->def.line.delay_ms * TICKS_PER_SECOND / 1000;
    if (peer->def.on_frame != NULL)
        peer->def.on_frame(peer->def.context, peer);
    peer_run_commands(peer);
}

static void hold_until(Connection *connection, double until_ms)
{
    if (connection == NULL)
        return;
    connection->up.held_until_ms = fmax(connection->up.held_until_ms, until_ms);
    connection->down.held_until_ms = fmax(connection->down.held_until_ms, until_ms);
}

void peer_stall(Peer *peer, double duration_ms)
{
    peer->stalled_until_ms = peer->network->now_ms + duration_ms;
    hold_until(peer->connection, peer->stalled_until_ms);
}

void peer_silence(Peer *peer)
{
    hold_until(peer->connection, INFINITY);
}

void peer_cut(Peer *peer)
{
    Connection *connection = peer->connection;
    if (connection == NULL)
        return;
    pipe_clear(&connection->up);
    pipe_clear(&connection->down);
    connection_close(connection, &connection->up, CLOSE_ABNORMAL);
    connection_close(connection, &connection->down, CLOSE_ABNORMAL);
}

void peer_suspend(Peer *peer, double duration_ms)
{
    peer->next_frame_ms = peer->network->now_ms + duration_ms;
}

void peer_reload(Peer *peer)
{
    char token[TOKEN_SIZE];
    memory_copy(token, peer->frame->token, sizeof token);
    ClientDef def = peer->def.client;
    def.token = token;
    close_connection(peer);
    connect_client(peer, def);
}

bool peer_holds_server_state(Peer *peer)
{
    const Frame *frame = peer->frame = client_advance(peer->client, peer_now(peer));
    const void *truth = network_state(peer->network, frame->confirmed_tick);
    return frame->scene != NULL && truth != NULL &&
           state_difference(frame->scene->world->fields, frame->view.confirmed, truth) == NULL;
}
