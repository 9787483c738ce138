#include "server/cluster/owned.h"

#include "common/text.h"
#include "server/audience/relay.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/cluster/leases.h"
#include "server/cluster/proxies.h"
#include "server/cluster/pubsub.h"
#include "server/cluster/remote.h"

enum {
    /* Long enough for storage to delete an ended room. Otherwise a new owner would restore it. */
    LINGER_MS = 100,
    /* A mirror repeats ENVELOPE_WANT with every heartbeat, so one that is silent for this many
     * leases is gone. */
    WATCHER_LEASES = 2,
};

/* A process that mirrors the room. */
typedef struct Watcher {
    ListNode node;
    char process[NODE_ID_SIZE];
    uint32_t spectators;
    double heard_ms;
} Watcher;

static void drop_watcher(Watcher *watcher)
{
    list_remove(&watcher->node);
    free(watcher);
}

static void free_owned(Owned *owned)
{
    LIST_EACH (node, &owned->watchers)
        drop_watcher(LIST_ITEM(node, Watcher, node));
    name_map_remove(&owned->cluster->owned_by_name, owned);
    list_remove(&owned->node);
    free(owned);
}

static Envelope envelope_for(const Owned *owned, EnvelopeKind kind, Bytes payload)
{
    return (Envelope){.kind = kind,
                      .room = owned->name,
                      .fence = owned->fence,
                      .number = (uint64_t)room_tick(owned->room),
                      .payload = payload};
}

static void on_announcement(void *context, Bytes message)
{
    Owned *owned = context;
    if (!list_is_empty(&owned->watchers))
        pubsub_to_mirrors(owned->cluster, envelope_for(owned, ENVELOPE_ANNOUNCEMENT, message));
}

static void *on_opened(void *context, Room *room)
{
    Cluster *cluster = context;
    RoomImage image = room_image(room);
    Owned *owned = allocate(sizeof *owned);
    *owned = (Owned){.cluster = cluster, .room = room, .fence = image.fence};
    text_copy(owned->name, sizeof owned->name, image.name);
    list_init(&owned->watchers);
    list_init(&owned->node);
    list_append(&cluster->owned, &owned->node);
    name_map_add(&cluster->owned_by_name, owned);
    audience_listen(hub_audience(room), on_announcement, owned);
    return owned;
}

static void on_published(void *context, void *attachment, Room *room)
{
    Owned *owned = attachment;
    if (list_is_empty(&owned->watchers))
        return;
    Envelope envelope =
        envelope_for(owned, ENVELOPE_TICK, audience_newest_tick(hub_audience(room)));
    envelope.status = audience_status(hub_audience(room), &owned->status_version);
    pubsub_to_mirrors(context, envelope);
}

static void on_closed(void *context, void *attachment, Room *room, bool ended)
{
    (void)context;
    Owned *owned = attachment;
    audience_listen(hub_audience(room), NULL, NULL);
    owned->room = NULL;
    owned->ended_ms = clock_ms();
    if (!ended)
        free_owned(owned);
}

void owned_observe(Cluster *cluster)
{
    hub_observe(cluster->hub, &(Observer){.context = cluster,
                                          .opened = on_opened,
                                          .published = on_published,
                                          .closed = on_closed});
}

static void count_audience(Owned *owned)
{
    uint32_t mirrors = 0;
    uint32_t spectators = 0;
    LIST_EACH (node, &owned->watchers) {
        mirrors++;
        spectators += LIST_ITEM(node, Watcher, node)->spectators;
    }
    audience_set_remote_spectators(hub_audience(owned->room), spectators);
    hub_hold_room(owned->cluster->hub, owned->name, mirrors, clock_ms());
}

static Watcher *watcher_of(Owned *owned, const char *process)
{
    LIST_EACH (node, &owned->watchers) {
        Watcher *watcher = LIST_ITEM(node, Watcher, node);
        if (strcmp(watcher->process, process) == 0)
            return watcher;
    }
    Watcher *watcher = allocate(sizeof *watcher);
    text_copy(watcher->process, sizeof watcher->process, process);
    list_init(&watcher->node);
    list_append(&owned->watchers, &watcher->node);
    return watcher;
}

static void send_opening(Owned *owned, const char *process)
{
    Cluster *cluster = owned->cluster;
    Envelope envelope =
        envelope_for(owned, ENVELOPE_OPENING, audience_opening(hub_audience(owned->room)));
    envelope.status = audience_status(hub_audience(owned->room), &(uint32_t){0});
    pubsub_to_process(cluster, process, envelope);
}

void owned_receive(Cluster *cluster, const Envelope *envelope, double now_ms)
{
    Owned *owned = name_map_find(&cluster->owned_by_name, envelope->room);
    /* A grant or a release may have been lost with a connection. This process then holds a lease
     * that it does not know of, and that no other process can end. */
    if (owned == NULL && envelope->kind == ENVELOPE_WANT)
        remote_seek(cluster, envelope->room);
    if (owned == NULL || owned->room == NULL)
        return;
    Watcher *watcher = watcher_of(owned, envelope->sender);
    watcher->spectators = (uint32_t)envelope->number;
    watcher->heard_ms = now_ms;
    if (envelope->payload.size > 0)
        audience_receive_report(hub_audience(owned->room), envelope->payload);
    if (envelope->kind == ENVELOPE_UNWANT)
        drop_watcher(watcher);
    else if (envelope->detail != 0)
        send_opening(owned, envelope->sender);
    count_audience(owned);
}

static void drop_silent_watchers(Owned *owned, double now_ms)
{
    Cluster *cluster = owned->cluster;
    LIST_EACH (node, &owned->watchers) {
        Watcher *watcher = LIST_ITEM(node, Watcher, node);
        if (now_ms - watcher->heard_ms < WATCHER_LEASES * cluster->lease_ms)
            continue;
        proxies_give_up_on(cluster, watcher->process, owned->name);
        drop_watcher(watcher);
        count_audience(owned);
    }
}

void owned_poll(Cluster *cluster, double now_ms)
{
    LIST_EACH (node, &cluster->owned) {
        Owned *owned = LIST_ITEM(node, Owned, node);
        if (owned->room != NULL) {
            drop_silent_watchers(owned, now_ms);
        } else if (now_ms - owned->ended_ms >= LINGER_MS && cluster_is_connected(cluster)) {
            leases_release(cluster, (Lease){owned->name, owned->fence}, RELEASE_ENDED);
            free_owned(owned);
        }
    }
}

void owned_lose(void *context, const char *name, uint64_t fence)
{
    Cluster *cluster = context;
    Owned *owned = name_map_find(&cluster->owned_by_name, name);
    if (owned == NULL || owned->room == NULL || owned->fence != fence)
        return;
    log_warn("room %s has passed to another process, so its clients here must reconnect", name);
    cluster->stats.rooms_lost++;
    hub_evict(cluster->hub, owned->name, clock_ms());
}

static void on_reclaimed(void *context, const redisReply *reply)
{
    Cluster *cluster = context;
    cluster->reclaiming = false;
    if (cluster->stopped || reply == NULL || reply->type != REDIS_REPLY_ARRAY) {
        cluster->unsure = true;
        return;
    }
    for (size_t i = 0; i + 1 < reply->elements; i += 2)
        owned_lose(cluster, reply->element[i]->str, redis_reply_number(reply->element[i + 1]));
}

void owned_reclaim(Cluster *cluster)
{
    Lease *leases = allocate(hub_stats(cluster->hub).rooms * sizeof *leases);
    size_t count = 0;
    LIST_EACH (node, &cluster->owned) {
        const Owned *owned = LIST_ITEM(node, Owned, node);
        if (owned->room != NULL)
            leases[count++] = (Lease){owned->name, owned->fence};
    }
    cluster->unsure = false;
    cluster->reclaiming = true;
    leases_reclaim(cluster, leases, count, on_reclaimed);
    free(leases);
}

void owned_evict_all(Cluster *cluster, double now_ms)
{
    LIST_EACH (node, &cluster->owned) {
        Owned *owned = LIST_ITEM(node, Owned, node);
        if (owned->room != NULL)
            hub_evict(cluster->hub, owned->name, now_ms);
    }
}

void owned_free_all(Cluster *cluster)
{
    LIST_EACH (node, &cluster->owned)
        free_owned(LIST_ITEM(node, Owned, node));
}
