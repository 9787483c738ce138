#include "server/cluster/service.h"

#include <math.h>
#include <stdio.h>

#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/trap.h"
#include "server/cluster/eviction.h"
#include "server/cluster/faults.h"
#include "server/cluster/heartbeat.h"
#include "server/cluster/inbox.h"
#include "server/cluster/leases.h"
#include "server/cluster/owned.h"
#include "server/cluster/proxies.h"
#include "server/cluster/remote.h"
#include "server/cluster/tunnels.h"
#include "server/storage/redis_store.h"

static void on_poll(uv_timer_t *timer)
{
    Cluster *cluster = timer->data;
    double now_ms = clock_ms();
    heartbeat_poll(cluster, now_ms);
    owned_poll(cluster, now_ms);
    proxies_poll(cluster, now_ms);
    remote_poll(cluster, now_ms);
    tunnels_poll(cluster, now_ms);
}

static void on_up(void *context)
{
    Cluster *cluster = context;
    log_info("joined the cluster as process %s", cluster->id);
    cluster->unsure = true;
    cluster->policy_hidden = false;
    cluster->beat_ms = cluster->listed_ms = -INFINITY;
}

static void on_down(void *context, const char *reason)
{
    Cluster *cluster = context;
    log_warn("cut off from the cluster: Redis at %s: %s. Only the games that are here go on",
             cluster->url.label, reason);
    cluster->stats.processes = 0;
    hub_list_remote_rooms(cluster->hub, NULL, 0);
}

static void write_metrics(void *context, MetricsPage *page)
{
    const Cluster *cluster = context;
    const ClusterStats *stats = &cluster->stats;
    metrics_gauge(page, "carom_cluster_processes",
                  "Live processes in the cluster; 0 while Redis is out of reach.",
                  (double)stats->processes);
    metrics_gauge(page, "carom_cluster_failing", "1 while this process cannot take rooms.",
                  faults_describe(cluster) != NULL);
    metrics_gauge(page, "carom_cluster_evicting",
                  "1 while Redis's maxmemory-policy lets it drop results.", cluster->evicting);
    metrics_gauge(page, "carom_cluster_mirrors", "Rooms served here from another process's feed.",
                  (double)stats->mirrors);
    metrics_gauge(page, "carom_cluster_tunnels", "Players here whose room is elsewhere.",
                  (double)stats->tunnels);
    metrics_counter(page, "carom_cluster_rooms_taken_total", "Rooms restored after another owner.",
                    (double)stats->rooms_taken);
    metrics_counter(page, "carom_cluster_rooms_lost_total", "Rooms dropped for a later owner.",
                    (double)stats->rooms_lost);
    metrics_counter(page, "carom_cluster_feed_gaps_total",
                    "Times that a mirror missed ticks, and resumed from a keyframe.",
                    (double)stats->feed_gaps);
}

static bool make_id(char id[NODE_ID_SIZE])
{
    uint64_t bits;
    return uv_random(NULL, NULL, &bits, sizeof bits, 0, NULL) == 0 &&
           snprintf(id, NODE_ID_SIZE, "%016llx", (unsigned long long)bits) > 0;
}

/* The first heartbeat is sent before any client connects, so that no client is told that Redis is
 * down. */
static void await_first_beat(Cluster *cluster)
{
    double deadline_ms = clock_ms() + cluster->lease_ms;
    while (!cluster->joined && clock_ms() < deadline_ms)
        uv_run(cluster->server->loop, UV_RUN_ONCE);
}

static bool start(Server *server, void **self)
{
    RedisUrl url;
    if (server->settings->redis == NULL || redis_url_read(server->settings->redis, &url) != NULL)
        return true;
    Cluster *cluster = allocate(sizeof *cluster);
    if (!make_id(cluster->id)) {
        log_error("cannot join the cluster: the system gives no random numbers");
        free(cluster);
        return false;
    }
    cluster->server = server;
    cluster->hub = server->hub;
    cluster->url = url;
    cluster->lease_ms = server->settings->lease_ms;
    list_init(&cluster->owned);
    list_init(&cluster->proxies);
    list_init(&cluster->remotes);
    list_init(&cluster->tunnels);

    cluster->commands = redis_open(&(RedisDef){
        .loop = server->loop, .url = &url, .context = cluster, .up = on_up, .down = on_down});
    cluster->subscriber = inbox_open(cluster);
    cluster->store = redis_store_open(cluster->commands, storage_caps(server->settings));
    cluster->storage = storage_start(server, &(StorageDef){.store = cluster->store,
                                                           .durable = true,
                                                           .in_memory = true,
                                                           .context = cluster,
                                                           .fenced = owned_lose});
    trap_on_death(redis_store_note_crash, cluster->commands);
    owned_observe(cluster);
    cluster->directory =
        directory_create(server->hub, &(DirectoryDef){.context = cluster,
                                                      .look_up = remote_seek,
                                                      .mirror_closed = remote_mirror_closed,
                                                      .open_tunnel = tunnel_open,
                                                      .send_to_owner = tunnel_send,
                                                      .close_tunnel = tunnel_close});
    metrics_add_source(server->metrics, write_metrics, cluster);
    uv_timer_init(server->loop, &cluster->timer);
    cluster->timer.data = cluster;
    uv_timer_start(&cluster->timer, on_poll, POLL_MS, POLL_MS);
    await_first_beat(cluster);
    *self = cluster;
    return !cluster->evicting;
}

/* After startup, a process that is cut off stays ready, because its own clients must be able to
 * reconnect to it. */
static const char *unready(void *self)
{
    const Cluster *cluster = self;
    const char *fault = faults_describe(cluster);
    return cluster->joined ? NULL : fault != NULL ? fault : "Redis has not answered yet";
}

static const char *impaired(void *self)
{
    const Cluster *cluster = self;
    const char *fault = faults_describe(cluster);
    return fault == NULL && cluster->evicting ? EVICTION_FAULT : fault;
}

static void on_retired(void *context, const redisReply *reply)
{
    (void)reply;
    Cluster *cluster = context;
    if (!cluster->stopped)
        cluster->drained(cluster->drain_waiter);
}

static void on_saved(void *context, StoreStatus status)
{
    Cluster *cluster = context;
    if (status == STORE_FAILED)
        log_warn("some rooms could not be saved, and will go on from their last checkpoint");
    if (!cluster->stopped)
        leases_retire(cluster, on_retired);
}

/* Saves every room, sends its clients away, and only then lets the others claim it. */
static void drain(void *self, void (*done)(void *waiter), void *waiter)
{
    Cluster *cluster = self;
    cluster->draining = true;
    cluster->drained = done;
    cluster->drain_waiter = waiter;
    recorder_save_all(storage_recorder(cluster->storage), on_saved, cluster);
    owned_evict_all(cluster, clock_ms());
}

static void stop(void *self)
{
    Cluster *cluster = self;
    cluster->stopped = true;
    uv_close((uv_handle_t *)&cluster->timer, NULL);
    redis_close(cluster->subscriber);
    /* Either all was saved while draining, or Redis is not answering. So do not wait for
     * storage. */
    storage_stop(cluster->storage, NULL);
    trap_on_death(NULL, NULL);
    redis_close(cluster->commands);
}

static void destroy(void *self)
{
    Cluster *cluster = self;
    storage_destroy(cluster->storage);
    owned_free_all(cluster);
    proxies_free_all(cluster);
    remote_free_all(cluster);
    tunnels_free_all(cluster);
    directory_destroy(cluster->directory);
    free(cluster);
}

const Service CLUSTER_SERVICE = {.start = start,
                                 .unready = unready,
                                 .impaired = impaired,
                                 .drain = drain,
                                 .stop = stop,
                                 .destroy = destroy};
