#include "server/cluster/tunnels.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/cluster/pubsub.h"
#include "server/cluster/remote.h"

typedef struct Tunnel {
    char key[24]; /* its id, in digits */
    ListNode node;
    Cluster *cluster;
    Session *session;
    char owner[NODE_ID_SIZE];
    char room[ROOM_NAME_SIZE];
    char address[ADDRESS_SIZE];
    bool exempt;
    uint64_t id, sent, received;
    double sent_ms;
} Tunnel;

static void write_key(uint64_t id, Text key)
{
    text_add_integer(&key, (int64_t)id);
}

void *tunnel_open(void *mirror, Session *session, const char *address, bool exempt)
{
    const Remote *remote = mirror;
    Cluster *cluster = remote->cluster;
    Tunnel *tunnel = allocate(sizeof *tunnel);
    *tunnel = (Tunnel){
        .cluster = cluster, .session = session, .exempt = exempt, .id = ++cluster->tunnels_opened};
    write_key(tunnel->id, TEXT_IN(tunnel->key));
    text_copy(tunnel->owner, sizeof tunnel->owner, remote->owner);
    text_copy(tunnel->room, sizeof tunnel->room, remote->name);
    text_copy(tunnel->address, sizeof tunnel->address, address);
    list_init(&tunnel->node);
    list_append(&cluster->tunnels, &tunnel->node);
    name_map_add(&cluster->tunnels_by_key, tunnel);
    cluster->stats.tunnels++;
    return tunnel;
}

static void send_through(Tunnel *tunnel, Envelope envelope)
{
    tunnel->sent_ms = clock_ms();
    envelope.room = tunnel->room;
    envelope.tunnel = tunnel->id;
    pubsub_to_process(tunnel->cluster, tunnel->owner, envelope);
}

static void show_life(Tunnel *tunnel)
{
    send_through(tunnel, (Envelope){.kind = ENVELOPE_CLIENT_ALIVE, .number = tunnel->sent});
}

void tunnel_send(void *self, Bytes message, bool is_text)
{
    Tunnel *tunnel = self;
    tunnel->sent++;
    send_through(tunnel,
                 (Envelope){.kind = ENVELOPE_CLIENT_MESSAGE,
                            .number = tunnel->sent,
                            .detail = (is_text ? CLIENT_SENT_TEXT : 0) |
                                      (tunnel->exempt ? CLIENT_IS_EXEMPT : 0) |
                                      (session_is_binary(tunnel->session) ? CLIENT_IS_BINARY : 0),
                            .payload = message,
                            .extra = bytes_of_string(tunnel->sent == 1 ? tunnel->address : "")});
}

void tunnel_close(void *self)
{
    Tunnel *tunnel = self;
    send_through(tunnel, (Envelope){.kind = ENVELOPE_CLIENT_GONE});
    name_map_remove(&tunnel->cluster->tunnels_by_key, tunnel);
    list_remove(&tunnel->node);
    tunnel->cluster->stats.tunnels--;
    free(tunnel);
}

void tunnels_receive(Cluster *cluster, const Envelope *envelope, double now_ms)
{
    char key[24];
    write_key(envelope->tunnel, TEXT_IN(key));
    Tunnel *tunnel = name_map_find(&cluster->tunnels_by_key, key);
    if (tunnel == NULL)
        return;
    Hub *hub = cluster->hub;
    switch (envelope->kind) {
    case ENVELOPE_PROXY_MESSAGE:
        if (envelope->number == ++tunnel->received)
            hub_tunnel_delivered(hub, tunnel->session, envelope->payload);
        else
            hub_tunnel_closed(hub, tunnel->session, CLOSE_RECONNECT, now_ms);
        break;
    case ENVELOPE_PROXY_PING: show_life(tunnel); break;
    case ENVELOPE_PROXY_SEATLESS:
        /* A client with no seat needs no tunnel, unless one of its joins is still in flight. */
        if (envelope->number == tunnel->sent)
            hub_tunnel_closed(hub, tunnel->session, CLOSE_NORMAL, now_ms);
        break;
    default: hub_tunnel_closed(hub, tunnel->session, envelope_close_code(envelope->detail), now_ms);
    }
}

void tunnels_poll(Cluster *cluster, double now_ms)
{
    LIST_EACH (node, &cluster->tunnels) {
        Tunnel *tunnel = LIST_ITEM(node, Tunnel, node);
        if (now_ms - tunnel->sent_ms >= cluster->lease_ms)
            show_life(tunnel);
    }
}

void tunnels_free_all(Cluster *cluster)
{
    tdestroy(cluster->tunnels_by_key.root, free);
}
