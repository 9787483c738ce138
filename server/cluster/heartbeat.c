#include "server/cluster/heartbeat.h"

#include "server/cluster/eviction.h"
#include "server/cluster/faults.h"
#include "server/cluster/leases.h"
#include "server/cluster/listing.h"
#include "server/cluster/owned.h"
#include "server/cluster/remote.h"

enum {
    LISTING_INTERVAL_MS = 900,
};

static void adopt(Cluster *cluster, const redisReply *orphans)
{
    for (size_t i = 0; i < orphans->elements; i++) {
        char name[ROOM_NAME_SIZE];
        const char *text = orphans->element[i]->str;
        if (text != NULL && room_name_read(text, name) && hub_find_room(cluster->hub, name) == NULL)
            remote_adopt(cluster, name);
    }
}

static void reclaim_if_unsure(Cluster *cluster)
{
    if (!cluster->unsure || cluster->reclaiming)
        return;
    owned_reclaim(cluster);
    /* Redis may have come back with less. Rooms are written every second, but standings are not. */
    recorder_store_rooms_again(storage_recorder(cluster->storage));
}

static void on_beat(void *context, const redisReply *reply)
{
    Cluster *cluster = context;
    cluster->beating = false;
    if (cluster->stopped || cluster->draining)
        return;
    if (reply == NULL || reply->type != REDIS_REPLY_ARRAY || reply->elements < 3) {
        if (reply != NULL && reply->type == REDIS_REPLY_ERROR)
            faults_note_reply(cluster, reply);
        cluster->unsure = true;
        return;
    }
    /* A heartbeat begins with a delete, so it succeeds even if Redis is full. This write does
     * not. */
    REDIS_SEND(cluster->commands, faults_note_reply, cluster, redis_text("SET"),
               redis_text("carom:probe"), redis_text("1"), redis_text("PX"),
               REDIS_NUMBER((uint64_t)cluster->lease_ms));
    cluster->joined = true;
    cluster->unsure |= redis_reply_number(reply->element[0]) != 0;
    cluster->stats.processes = redis_reply_number(reply->element[1]);
    reclaim_if_unsure(cluster);
    adopt(cluster, reply->element[2]);
    if (reply->elements > 3)
        listing_read(cluster, reply->element[3]);
}

void heartbeat_poll(Cluster *cluster, double now_ms)
{
    /* A process that cannot receive from the others must not own rooms. */
    if (cluster->beating || cluster->draining || !cluster_is_connected(cluster) ||
        now_ms - cluster->beat_ms < cluster->lease_ms / BEATS_PER_LEASE)
        return;
    cluster->beating = true;
    cluster->beat_ms = now_ms;
    char *listing = NULL;
    if (now_ms - cluster->listed_ms >= LISTING_INTERVAL_MS) {
        cluster->listed_ms = now_ms;
        listing = listing_write(cluster);
        eviction_check(cluster);
    }
    leases_beat(cluster, listing, on_beat);
    free(listing);
}
