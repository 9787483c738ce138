/* The server's side of the simulation, and the order of events. */
#include <math.h>
#include <stdlib.h>

#include "server/base/allocate.h"
#include "tests/network/network_parts.h"

enum {
    DEFAULT_WINDOW = 64 * 1024,
    RESEND_TIMER_MS = 200,
};

/*
 * As in Linux's TCP. The receipt for a later packet shows that one was lost, a round trip after
 * that was sent, and no sooner than a quarter more after the lost one. If none follows, a timer
 * runs out after a round trip and 200 ms. One that is lost again waits for the timer.
 */
static void resend_sooner(Pipe *pipe, double round_trip_ms, double now_ms)
{
    for (Packet *packet = pipe->first; packet != NULL; packet = packet->next) {
        double noticed_ms = fmax(now_ms - packet->lost_ms, round_trip_ms / 4);
        if (packet->lost_ms > 0)
            packet->arrival_ms -= fmax(RESEND_TIMER_MS - noticed_ms, 0);
        packet->lost_ms = 0;
    }
}

Packet *connection_send(Connection *connection, Pipe *pipe, PacketKind kind, Bytes bytes)
{
    Network *network = connection->peer->network;
    Line line = connection->peer->def.line;
    double delay_ms = line.delay_ms + random_between(&network->random, -1, 1) * line.jitter_ms;
    int losses = 0;
    while (line.loss > 0 && random_next(&network->random) < line.loss)
        losses++;
    if (line.loss > 0 && losses == 0)
        resend_sooner(pipe, 2 * line.delay_ms, network->now_ms);
    delay_ms = fmax(delay_ms, 0) + losses * (2 * line.delay_ms + RESEND_TIMER_MS);
    Packet *packet = pipe_send(pipe, kind, bytes, network->now_ms + delay_ms);
    packet->lost_ms = losses > 0 ? network->now_ms : 0;
    return packet;
}

void connection_close(Connection *connection, Pipe *pipe, int code)
{
    connection_send(connection, pipe, PACKET_CLOSE, (Bytes){0})->close_code = code;
}

/* The link of every extra. */
static Connection no_connection;

static bool offer(void *link, Bytes message, bool is_text)
{
    Connection *connection = link;
    if (connection == &no_connection)
        return true;
    if (connection->down.size > connection->peer->network->def.window)
        return false;
    connection_send(connection, &connection->down, is_text ? PACKET_TEXT : PACKET_BINARY, message);
    return true;
}

static void deliver(void *link, Bytes message)
{
    Connection *connection = link;
    if (connection != &no_connection)
        connection_send(connection, &connection->down, PACKET_TEXT, message);
}

static void ping(void *link)
{
    Connection *connection = link;
    if (connection != &no_connection)
        connection_send(connection, &connection->down, PACKET_PING, (Bytes){0});
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    (void)reason;
    Connection *connection = link;
    connection->server_done = true;
    connection_close(connection, &connection->down, code);
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    Network *network = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_below(&network->random, 256);
}

/* One tick becomes final in each, except at a deal, a pause or a game's end. */
static void keep_panel(Network *network, const Room *room, uint32_t index)
{
    const Table *table = room_table(room, index + 1);
    int64_t tick = network->panel_ticks[index] = table_final_tick(table);
    if (network->panel_states[index] == NULL)
        network->panel_states[index] = allocate(STATES_KEPT * sizeof(AnyState));
    AnyState space;
    memory_copy(&network->panel_states[index][tick % STATES_KEPT],
                table_state_at(table, tick, &space), room_world(room)->state_size);
}

static void keep_state(void *context, void *attachment, Room *room, Bytes record, bool changed)
{
    (void)attachment, (void)changed;
    Network *network = context;
    RoomImage image = room_image(room);
    if (network->world == NULL || image.tick != network->tick + 1)
        network->first_tick = image.tick;
    network->world = image.world;
    network->tick = image.tick;
    Record first = {0};
    bool corrected = record_take(&record, &first) && first.kind == RECORD_NOTE;
    AnyState space;
    for (int64_t tick = corrected ? table_final_tick(room_table(room, 0)) : image.tick;
         tick <= image.tick; tick++)
        memory_copy(&network->states[tick % STATES_KEPT],
                    table_state_at(room_table(room, 0), tick, &space), image.world->state_size);
    for (uint32_t i = 0; i < PANELS_KEPT && i + 1 < room_table_count(room); i++)
        keep_panel(network, room, i);
}

const void *network_panel_state(const Network *network, uint32_t panel, int64_t tick)
{
    if (panel == 0)
        return network_state(network, tick);
    int64_t age = panel <= PANELS_KEPT ? network->panel_ticks[panel - 1] - tick : -1;
    return age >= 0 && age < STATES_KEPT ? &network->panel_states[panel - 1][tick % STATES_KEPT]
                                         : NULL;
}

const void *network_state(const Network *network, int64_t tick)
{
    bool kept = network->world != NULL && tick >= network->first_tick && tick <= network->tick &&
                tick > network->tick - STATES_KEPT;
    return kept ? &network->states[tick % STATES_KEPT] : NULL;
}

const WorldBase *network_now(const Network *network)
{
    return network_state(network, network->tick);
}

void network_start_server(Network *network)
{
    network->hub = hub_create(&(HubDef){
        .transport = {offer, deliver, ping, close_link},
        .limits = network->def.limits != NULL ? *network->def.limits : DEFAULT_LIMITS,
        .build = "simulated",
        .context = network,
        .random = fill_randomly,
    });
    hub_observe(network->hub, &(Observer){.context = network, .ticked = keep_state});
}

void network_stop_server(Network *network, CloseCode code)
{
    hub_stop(network->hub, code);
    hub_destroy(network->hub);
    network->hub = NULL;
    for (Connection *connection = network->connections; connection; connection = connection->next)
        connection->session = NULL;
}

void network_freeze_server(Network *network, double duration_ms)
{
    network->frozen_until_ms = network->now_ms + duration_ms;
}

Network *network_create(const NetworkDef *def)
{
    Network *network = allocate(sizeof *network);
    network->def = *def;
    if (def->window == 0)
        network->def.window = DEFAULT_WINDOW;
    network->random.seed = def->seed;
    network->states = reallocate(NULL, STATES_KEPT * sizeof(AnyState));
    network_start_server(network);
    return network;
}

static void forget_connection(Connection **place)
{
    Connection *connection = *place;
    *place = connection->next;
    pipe_clear(&connection->up);
    pipe_clear(&connection->down);
    free(connection);
}

void network_destroy(Network *network)
{
    if (network->hub != NULL)
        hub_destroy(network->hub);
    while (network->connections != NULL)
        forget_connection(&network->connections);
    for (uint32_t i = 0; i < network->peer_count; i++)
        free(network->peers[i].client);
    for (int i = 0; i < PANELS_KEPT; i++)
        free(network->panel_states[i]);
    free(network->states);
    free(network);
}

Peer *network_add(Network *network, const PeerDef *def)
{
    if (network->peer_count == MAX_PEERS)
        abort();
    Peer *peer = &network->peers[network->peer_count++];
    *peer = (Peer){.network = network, .def = *def};
    peer_start(peer);
    return peer;
}

Session *network_add_extra(Network *network, const char *join)
{
    SessionDef def = {.link = &no_connection, .room = NETWORK_ROOM, .binary = true};
    Session *session = hub_open(network->hub, &def, network->now_ms);
    hub_receive(network->hub, session, bytes_of_string(join), true, network->now_ms);
    return session;
}

static void accept_connection(Network *network, Connection *connection)
{
    if (network->hub == NULL) {
        close_link(connection, CLOSE_ABNORMAL, "refused");
        return;
    }
    SessionDef def = {.link = connection, .room = NETWORK_ROOM, .binary = true};
    connection_send(connection, &connection->down, PACKET_OPEN, (Bytes){0});
    connection->session = hub_open(network->hub, &def, network->now_ms);
}

static void server_receive(Network *network, Connection *connection, const Packet *packet)
{
    if (connection->server_done)
        return;
    switch (packet->kind) {
    case PACKET_OPEN: accept_connection(network, connection); break;
    case PACKET_PING: hub_heard(connection->session, network->now_ms); break;
    case PACKET_CLOSE: connection->server_done = true; break;
    default:
        hub_receive(network->hub, connection->session, (Bytes){packet->data, packet->size},
                    packet->kind == PACKET_TEXT, network->now_ms);
    }
}

/* The hub may not be called from its own callbacks, so it hears of closed links here. */
static void tidy_connections(Network *network)
{
    for (Connection **place = &network->connections; *place != NULL;) {
        Connection *connection = *place;
        if (connection->server_done && connection->session != NULL) {
            hub_closed(network->hub, connection->session, network->now_ms);
            connection->session = NULL;
        }
        if (connection->server_done && connection->peer->connection != connection)
            forget_connection(place);
        else
            place = &connection->next;
    }
}

/* The next thing to happen: a packet, else a peer's frame, else the hub's beat. */
typedef struct Turn {
    double at_ms;
    Connection *connection;
    Pipe *pipe;
    Peer *peer;
} Turn;

static Turn next_turn(Network *network)
{
    double awake_ms = network->frozen_until_ms;
    Turn turn = {.at_ms = network->hub ? fmax(hub_deadline(network->hub), awake_ms) : INFINITY};
    for (Connection *connection = network->connections; connection; connection = connection->next) {
        double up_ms = fmax(pipe_next_ms(&connection->up), awake_ms);
        double down_ms = pipe_next_ms(&connection->down);
        if (up_ms < turn.at_ms)
            turn = (Turn){up_ms, connection, &connection->up, NULL};
        if (down_ms < turn.at_ms)
            turn = (Turn){down_ms, connection, &connection->down, NULL};
    }
    for (Peer *peer = network->peers; peer < network->peers + network->peer_count; peer++) {
        if (peer->next_frame_ms < turn.at_ms)
            turn = (Turn){.at_ms = peer->next_frame_ms, .peer = peer};
    }
    return turn;
}

static void take_turn(Network *network, Turn turn)
{
    if (turn.peer != NULL) {
        peer_draw(turn.peer);
    } else if (turn.connection == NULL) {
        if (network->before_tick != NULL)
            network->before_tick(network->context);
        hub_update(network->hub, network->now_ms);
        while (hub_serve(network->hub, network->now_ms))
            continue;
    } else {
        Packet *packet = pipe_take(turn.pipe);
        if (turn.pipe == &turn.connection->up)
            server_receive(network, turn.connection, packet);
        else
            peer_receive(turn.connection, packet);
        free(packet);
    }
    tidy_connections(network);
}

void network_run(Network *network, double duration_ms)
{
    double end_ms = network->now_ms + duration_ms;
    for (uint32_t i = 0; i < network->peer_count; i++)
        peer_run_commands(&network->peers[i]);
    for (Turn turn = next_turn(network); turn.at_ms <= end_ms; turn = next_turn(network)) {
        network->now_ms = fmax(network->now_ms, turn.at_ms);
        take_turn(network, turn);
    }
    network->now_ms = end_ms;
}
