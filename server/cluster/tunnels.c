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
    uint64_t id, sent, received;
    double sent_ms;
} Tunnel;

static void write_key(uint64_t id, Text key)
{
    text_add_integer(&key, (int64_t)id);
}

void *tunnel_open(void *mirror, Session *session)
{
    const Remote *remote = mirror;
    Cluster *cluster = remote->cluster;
    Tunnel *tunnel = allocate(sizeof *tunnel);
    *tunnel = (Tunnel){.cluster = cluster, .session = session, .id = ++cluster->tunnels_opened};
    write_key(tunnel->id, TEXT_IN(tunnel->key));
    text_copy(tunnel->owner, sizeof tunnel->owner, remote->owner);
    text_copy(tunnel->room, sizeof tunnel->room, remote->name);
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
    SessionDef client = session_def(tunnel->session);
    tunnel->sent++;
    send_through(tunnel,
                 (Envelope){.kind = ENVELOPE_CLIENT_MESSAGE,
                            .number = tunnel->sent,
                            .detail = (is_text ? CLIENT_SENT_TEXT : 0) |
                                      (client.exempt ? CLIENT_IS_EXEMPT : 0) |
                                      (client.binary ? CLIENT_IS_BINARY : 0) |
                                      (client.inside ? CLIENT_IS_INSIDE : 0),
                            .payload = message,
                            .extra = bytes_of_string(tunnel->sent == 1 ? client.address : "")});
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

static void close_client(const Tunnel *tunnel, CloseCode code, double now_ms)
{
    session_close(tunnel->session, code, close_code_reason(code), now_ms);
}

void tunnels_receive(Cluster *cluster, const Envelope *envelope, double now_ms)
{
    char key[24];
    write_key(envelope->tunnel, TEXT_IN(key));
    Tunnel *tunnel = name_map_find(&cluster->tunnels_by_key, key);
    if (tunnel == NULL)
        return;
    switch (envelope->kind) {
    case ENVELOPE_PROXY_MESSAGE:
        if (envelope->number == ++tunnel->received)
            mirror_deliver(tunnel->session, envelope->payload);
        else
            close_client(tunnel, CLOSE_RECONNECT, now_ms);
        break;
    case ENVELOPE_PROXY_PING: show_life(tunnel); break;
    case ENVELOPE_PROXY_SEATLESS:
        /* A client with no seat needs no tunnel, unless one of its joins is still in flight. */
        if (envelope->number == tunnel->sent)
            mirror_close_tunnel(tunnel->session, now_ms);
        break;
    default: close_client(tunnel, envelope_close_code(envelope->detail), now_ms);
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
