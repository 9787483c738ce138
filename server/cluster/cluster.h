/*
 * What the files of this folder share. docs/cluster.md tells how the whole works.
 *
 *     leases      who owns a room, as scripts that Redis runs atomically
 *     version     keeps processes of other versions out of those scripts
 *     heartbeat   renews this process's lease, and takes in the rooms of dead ones
 *     faults      what keeps this process from taking rooms
 *     eviction    whether Redis would drop results to make room
 *     listing     the cluster's one lobby
 *     owned       rooms simulated here, and their feed to the mirrors
 *     proxies     their players on other processes
 *     remote      rooms that are not here: finding, mirroring, and taking them over
 *     directory   the hub's router: lookup has the joins that wait, and mirror their sessions
 *     tunnels     this process's players in rooms that are not here
 *     pubsub      envelopes out; inbox has those that come in
 */
#pragma once

#include "server/base/list.h"
#include "server/base/name_map.h"
#include "server/cluster/directory.h"
#include "server/cluster/envelope.h"
#include "server/redis/connection.h"
#include "server/service.h"
#include "server/storage/storage.h"

typedef struct ClusterStats {
    uint64_t processes, mirrors, tunnels;
    uint64_t rooms_taken, rooms_lost, feed_gaps;
} ClusterStats;

typedef struct Cluster {
    Server *server;
    Hub *hub;
    Directory *directory;
    char id[NODE_ID_SIZE]; /* new at each start */
    RedisUrl url;
    double lease_ms;
    Redis *commands, *subscriber; /* storage shares `commands`, so its writes stay in order */
    Store *store;
    Storage *storage;
    bool listening; /* its inbox is subscribed */
    bool joined;    /* Redis has answered at least one heartbeat */
    bool draining, stopped;
    bool deaf;           /* Redis has refused it a channel */
    const char *refusal; /* why Redis does not do as it is asked, or NULL */
    bool evicting;       /* Redis drops any key to make room */
    bool policy_hidden;  /* it refuses to say whether it does, on this connection */
    uv_timer_t timer;

    uint64_t highest_fence; /* that it has seen */
    double beat_ms, listed_ms;
    bool beating, reclaiming;
    bool unsure; /* its lease may have lapsed, so another process may have its rooms */

    ListNode owned, proxies, remotes, tunnels;
    NameMap owned_by_name, proxies_by_key, remotes_by_name, tunnels_by_key;
    uint64_t tunnels_opened;

    void (*drained)(void *waiter);
    void *drain_waiter;
    ClusterStats stats;

} Cluster;

enum {
    /* How often the cluster looks after whatever is waiting or overdue. */
    POLL_MS = 50,
    BEATS_PER_LEASE = 4,
};

/* Whether this process can both publish and receive. */
static inline bool cluster_is_connected(const Cluster *cluster)
{
    return !cluster->stopped && redis_is_up(cluster->commands) && cluster->listening;
}
