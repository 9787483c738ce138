#include "server/cluster/proxies.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/cluster/pubsub.h"

enum {
    KEY_SIZE = NODE_ID_SIZE + 24,
};

typedef struct Proxy {
    char key[KEY_SIZE];
    ListNode node;
    Cluster *cluster;
    Session *session;
    char process[NODE_ID_SIZE];
    char room[ROOM_NAME_SIZE];
    uint64_t tunnel, received, sent;
    bool closed;
} Proxy;

static void reply(Proxy *proxy, Envelope envelope)
{
    envelope.room = proxy->room;
    envelope.tunnel = proxy->tunnel;
    pubsub_to_process(proxy->cluster, proxy->process, envelope);
}

static void send_reliable(void *link, Bytes message)
{
    Proxy *proxy = link;
    reply(proxy,
          (Envelope){.kind = ENVELOPE_PROXY_MESSAGE, .number = ++proxy->sent, .payload = message});
}

static void ping(void *link)
{
    reply(link, (Envelope){.kind = ENVELOPE_PROXY_PING});
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    (void)reason;
    Proxy *proxy = link;
    proxy->closed = true;
    reply(proxy, (Envelope){.kind = ENVELOPE_PROXY_CLOSED, .detail = envelope_close_code(code)});
}

static const Transport PROXY_TRANSPORT = {
    .send_reliable = send_reliable, .ping = ping, .close = close_link};

static Proxy *open_proxy(Cluster *cluster, const char *key, const Envelope *envelope, double now_ms)
{
    Proxy *proxy = allocate(sizeof *proxy);
    *proxy = (Proxy){.cluster = cluster, .tunnel = envelope->tunnel};
    text_copy(proxy->key, sizeof proxy->key, key);
    text_copy(proxy->process, sizeof proxy->process, envelope->sender);
    text_copy(proxy->room, sizeof proxy->room, envelope->room);
    list_init(&proxy->node);
    list_append(&cluster->proxies, &proxy->node);
    name_map_add(&cluster->proxies_by_key, proxy);

    char address[ADDRESS_SIZE];
    Text text = TEXT_IN(address);
    text_add_bytes(&text, envelope->extra);
    SessionDef def = {.link = proxy,
                      .room = proxy->room,
                      .address = address,
                      .exempt = envelope->detail & CLIENT_IS_EXEMPT,
                      .binary = envelope->detail & CLIENT_IS_BINARY,
                      .proxy_transport = &PROXY_TRANSPORT,
                      .inside = envelope->detail & CLIENT_IS_INSIDE};
    proxy->session = hub_open(cluster->hub, &def, now_ms);
    return proxy;
}

static void free_proxy(Proxy *proxy)
{
    name_map_remove(&proxy->cluster->proxies_by_key, proxy);
    list_remove(&proxy->node);
    free(proxy);
}

static void end_proxy(Proxy *proxy, double now_ms)
{
    hub_closed(proxy->cluster->hub, proxy->session, now_ms);
    free_proxy(proxy);
}

static void take_message(Proxy *proxy, const Envelope *envelope, double now_ms)
{
    Hub *hub = proxy->cluster->hub;
    bool in_order = envelope->number == ++proxy->received;
    if (!in_order || hub_find_room(hub, proxy->room) == NULL) {
        close_link(proxy, CLOSE_RECONNECT, NULL);
        return;
    }
    hub_receive(hub, proxy->session, envelope->payload, envelope->detail & CLIENT_SENT_TEXT,
                now_ms);
    if (!proxy->closed && !session_needs_its_owner(proxy->session))
        reply(proxy, (Envelope){.kind = ENVELOPE_PROXY_SEATLESS, .number = proxy->received});
}

void proxies_receive(Cluster *cluster, const Envelope *envelope, double now_ms)
{
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%s/%" PRIu64, envelope->sender, envelope->tunnel);
    Proxy *proxy = name_map_find(&cluster->proxies_by_key, key);
    /* If the tunnel's old proxy is gone, the new one sees a wrong sequence number and closes the
     * tunnel. */
    if (proxy == NULL && envelope->kind != ENVELOPE_CLIENT_GONE)
        proxy = open_proxy(cluster, key, envelope, now_ms);
    if (proxy == NULL || proxy->closed)
        return;

    if (envelope->kind == ENVELOPE_CLIENT_MESSAGE)
        take_message(proxy, envelope, now_ms);
    else if (envelope->kind == ENVELOPE_CLIENT_GONE)
        end_proxy(proxy, now_ms);
    else if (envelope->number == proxy->received)
        hub_heard(proxy->session, now_ms);
    else
        close_link(proxy, CLOSE_RECONNECT, NULL);
}

void proxies_give_up_on(Cluster *cluster, const char *process, const char *room)
{
    LIST_EACH (node, &cluster->proxies) {
        Proxy *proxy = LIST_ITEM(node, Proxy, node);
        if (strcmp(proxy->process, process) == 0 && strcmp(proxy->room, room) == 0)
            close_link(proxy, CLOSE_RECONNECT, NULL);
    }
}

void proxies_poll(Cluster *cluster, double now_ms)
{
    LIST_EACH (node, &cluster->proxies) {
        Proxy *proxy = LIST_ITEM(node, Proxy, node);
        if (proxy->closed)
            end_proxy(proxy, now_ms);
    }
}

void proxies_free_all(Cluster *cluster)
{
    LIST_EACH (node, &cluster->proxies)
        free_proxy(LIST_ITEM(node, Proxy, node));
}
