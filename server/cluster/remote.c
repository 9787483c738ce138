#include "server/cluster/remote.h"

#include "common/text.h"
#include "server/audience/relay.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/cluster/leases.h"
#include "server/cluster/pubsub.h"

enum {
    /* A feed that has been quiet for this long may have lost its owner. */
    QUIET_MS = 200,
    CLAIM_INTERVAL_MS = 100,
    /* Within this time a dead owner's lease has lapsed, and its room has been restored. */
    PATIENCE_LEASES = 3,
    /* A room that could not be restored is left to the others so long, unless someone joins it. */
    DECLINE_MS = 60 * 1000,
};

static void send_wish(Remote *remote, EnvelopeKind kind, Bytes report, double now_ms)
{
    remote->wished_ms = now_ms;
    pubsub_to_process(
        remote->cluster, remote->owner,
        (Envelope){.kind = kind,
                   .room = remote->name,
                   .number = remote->mirror ? audience_spectators(remote->mirror->audience) : 0,
                   .detail = !remote->in_step,
                   .payload = report});
}

static void wish(Remote *remote, EnvelopeKind kind, double now_ms)
{
    send_wish(remote, kind, (Bytes){0}, now_ms);
}

static void settle(Remote *remote, Verdict verdict, double now_ms)
{
    remote->sought = false;
    lookup_settle(remote->cluster->directory, remote->name, verdict, remote->fence, now_ms);
}

static void give_up(Remote *remote, double now_ms)
{
    if (remote->mirror != NULL)
        hub_evict(remote->cluster->hub, remote->name, now_ms);
    settle(remote, VERDICT_UNKNOWN, now_ms);
}

/* Taking over. */

static bool restore(Remote *remote, const SavedRoom *saved, double now_ms)
{
    Cluster *cluster = remote->cluster;
    const char *fault =
        recorder_restore(storage_recorder(cluster->storage), saved, remote->fence, now_ms);
    if (fault != NULL) {
        log_warn("cannot take room %s over: %s. It stays saved, and keeps its name", remote->name,
                 fault);
        remote->declined_until_ms = now_ms + DECLINE_MS;
        return false;
    }
    if (saved->crashes >= MAX_CRASHES)
        return true;
    log_info("took room %s over", remote->name);
    cluster->stats.rooms_taken++;
    return true;
}

static void on_loaded(void *context, const StoreReply *reply)
{
    Remote *remote = context;
    Cluster *cluster = remote->cluster;
    remote->busy = false;
    if (cluster->stopped)
        return;
    double now_ms = clock_ms();
    Lease lease = {remote->name, remote->fence};
    /* A new room would be written over a checkpoint that another process may be able to run. */
    if (reply->status != STORE_OK || cluster->draining ||
        (reply->count > 0 && !restore(remote, &reply->rooms[0], now_ms))) {
        leases_release(cluster, lease, RELEASE_ORPHAN);
        give_up(remote, now_ms);
        return;
    }
    if (remote->mirror != NULL)
        hub_evict(cluster->hub, remote->name, now_ms);
    settle(remote, VERDICT_HERE, now_ms);
    if (name_map_find(&cluster->owned_by_name, remote->name) == NULL)
        leases_release(cluster, lease, RELEASE_ENDED);
    /* This process may have been frozen since the grant, and have reclaimed its other rooms without
     * this one. */
    else if (now_ms - remote->claimed_ms > cluster->lease_ms / BEATS_PER_LEASE)
        cluster->unsure = true;
}

static void change_owner(Remote *remote, const char *owner, uint64_t fence, double now_ms)
{
    if (remote->mirror != NULL)
        mirror_cut_tunnels(remote->mirror, now_ms);
    text_copy(remote->owner, sizeof remote->owner, owner);
    remote->fence = fence;
    remote->in_step = false;
}

static void follow(Remote *remote, double now_ms)
{
    if (remote->subscribed)
        wish(remote, ENVELOPE_WANT, now_ms);
    else if (!remote->following)
        pubsub_follow(remote->cluster, remote->name);
    remote->following = true;
}

static void on_claimed(void *context, const redisReply *reply)
{
    Remote *remote = context;
    Cluster *cluster = remote->cluster;
    remote->busy = false;
    if (cluster->stopped)
        return;
    double now_ms = clock_ms();
    if (reply != NULL && reply->type == REDIS_REPLY_ERROR)
        log_warn("Redis refuses the lease of room %s: %s", remote->name, reply->str);
    Claim claim = leases_read_claim(cluster, reply);
    switch (claim.kind) {
    case CLAIM_FAILED: settle(remote, VERDICT_UNKNOWN, now_ms); break;
    case CLAIM_TOO_SOON: break;
    case CLAIM_OWNED:
        if (claim.fence != remote->fence)
            change_owner(remote, claim.owner, claim.fence, now_ms);
        if (cluster->listening)
            follow(remote, now_ms);
        break;
    case CLAIM_GRANTED:
        change_owner(remote, "", claim.fence, now_ms);
        remote->busy = true;
        store_read(cluster->store, (StoreQuery){.kind = READ_ROOMS, .key = remote->name}, on_loaded,
                   remote);
    }
}

static void claim(Remote *remote, double now_ms)
{
    Cluster *cluster = remote->cluster;
    bool lingering = name_map_find(&cluster->owned_by_name, remote->name) != NULL;
    if (remote->busy || lingering || cluster->draining || !cluster_is_connected(cluster))
        return;
    remote->busy = true;
    remote->claimed_ms = now_ms;
    leases_claim(cluster, remote->name, on_claimed, remote);
}

void remote_seek(void *context, const char *name)
{
    Cluster *cluster = context;
    Remote *remote = name_map_find(&cluster->remotes_by_name, name);
    if (remote == NULL) {
        remote = allocate(sizeof *remote);
        remote->cluster = cluster;
        text_copy(remote->name, sizeof remote->name, name);
        list_init(&remote->node);
        list_append(&cluster->remotes, &remote->node);
        name_map_add(&cluster->remotes_by_name, remote);
    }
    if (remote->sought || remote->mirror != NULL)
        return;
    remote->sought = true;
    remote->heard_ms = clock_ms();
    claim(remote, remote->heard_ms);
}

void remote_adopt(Cluster *cluster, const char *name)
{
    const Remote *remote = name_map_find(&cluster->remotes_by_name, name);
    if (remote == NULL || clock_ms() >= remote->declined_until_ms)
        remote_seek(cluster, name);
}

/* Mirroring. */

void remote_mirror_closed(void *self)
{
    Remote *remote = self;
    /* The last spectator's vote left with them, and the owner must be told. */
    Bytes report = audience_take_report(remote->mirror->audience);
    remote->mirror = NULL;
    remote->in_step = false;
    remote->cluster->stats.mirrors--;
    if (remote->owner[0] != '\0')
        send_wish(remote, ENVELOPE_UNWANT, report, clock_ms());
}

static void relay(Remote *remote, const Envelope *envelope, double now_ms)
{
    audience_relay_status(remote->mirror->audience, envelope->status);
    if (!audience_relay(remote->mirror->audience, envelope->payload, now_ms)) {
        log_warn("cannot read the feed of room %s", remote->name);
        give_up(remote, now_ms);
        return;
    }
    remote->in_step = true;
    remote->tick = envelope->number;
    remote->heard_ms = now_ms;
}

static void take_opening(Remote *remote, const Envelope *envelope, double now_ms)
{
    Cluster *cluster = remote->cluster;
    if (remote->mirror != NULL && envelope->number < remote->tick) {
        give_up(remote, now_ms); /* it is another room of the same name */
        return;
    }
    if (remote->mirror == NULL) {
        remote->mirror = mirror_open(cluster->directory, remote->name, remote, now_ms);
        cluster->stats.mirrors++;
    }
    relay(remote, envelope, now_ms);
    settle(remote, VERDICT_HERE, now_ms);
}

void remote_receive(Cluster *cluster, const Envelope *envelope, double now_ms)
{
    Remote *remote = name_map_find(&cluster->remotes_by_name, envelope->room);
    if (remote == NULL || (remote->mirror == NULL && !remote->sought))
        return;
    /* Ignore an earlier owner that does not yet know that it lost the room. Look up a later one. */
    if (envelope->fence != remote->fence) {
        if (envelope->fence > remote->fence)
            claim(remote, now_ms);
        return;
    }
    if (envelope->kind == ENVELOPE_OPENING) {
        if (!remote->in_step)
            take_opening(remote, envelope, now_ms);
    } else if (envelope->kind == ENVELOPE_ANNOUNCEMENT) {
        if (remote->mirror != NULL)
            audience_announce(remote->mirror->audience, envelope->payload);
    } else if (remote->in_step && envelope->number == remote->tick + 1) {
        relay(remote, envelope, now_ms);
    } else if (remote->in_step) {
        cluster->stats.feed_gaps++;
        remote->in_step = false;
        wish(remote, ENVELOPE_WANT, now_ms);
    }
}

void remote_subscribed(Cluster *cluster, const char *name)
{
    Remote *remote = name_map_find(&cluster->remotes_by_name, name);
    if (remote == NULL || !remote->following)
        return;
    remote->subscribed = true;
    if (remote->owner[0] != '\0')
        wish(remote, ENVELOPE_WANT, clock_ms());
}

void remote_lost_subscriptions(Cluster *cluster)
{
    LIST_EACH (node, &cluster->remotes) {
        Remote *remote = LIST_ITEM(node, Remote, node);
        remote->following = remote->subscribed = false;
    }
}

static void free_remote(Remote *remote)
{
    name_map_remove(&remote->cluster->remotes_by_name, remote);
    list_remove(&remote->node);
    free(remote);
}

static void look_after(Remote *remote, double now_ms)
{
    Cluster *cluster = remote->cluster;
    double quiet_ms = now_ms - remote->heard_ms;
    bool cut_off = cluster->draining || !cluster_is_connected(cluster);
    if (quiet_ms > PATIENCE_LEASES * cluster->lease_ms || (cut_off && remote->mirror == NULL)) {
        give_up(remote, now_ms);
    } else if (remote->mirror == NULL || quiet_ms > QUIET_MS) {
        if (now_ms - remote->claimed_ms >= CLAIM_INTERVAL_MS)
            claim(remote, now_ms);
    } else {
        Bytes report = audience_take_report(remote->mirror->audience);
        if (report.size > 0 || now_ms - remote->wished_ms >= cluster->lease_ms / BEATS_PER_LEASE)
            send_wish(remote, ENVELOPE_WANT, report, now_ms);
    }
}

void remote_poll(Cluster *cluster, double now_ms)
{
    LIST_EACH (node, &cluster->remotes) {
        Remote *remote = LIST_ITEM(node, Remote, node);
        if (remote->busy)
            continue;
        if (remote->sought || remote->mirror != NULL) {
            look_after(remote, now_ms);
            continue;
        }
        if (remote->following)
            pubsub_unfollow(cluster, remote->name);
        remote->following = remote->subscribed = false;
        if (now_ms >= remote->declined_until_ms)
            free_remote(remote);
    }
}

void remote_free_all(Cluster *cluster)
{
    LIST_EACH (node, &cluster->remotes)
        free_remote(LIST_ITEM(node, Remote, node));
}
