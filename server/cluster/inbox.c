#include "server/cluster/inbox.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/cluster/faults.h"
#include "server/cluster/owned.h"
#include "server/cluster/proxies.h"
#include "server/cluster/pubsub.h"
#include "server/cluster/remote.h"
#include "server/cluster/tunnels.h"

static void on_up(void *context)
{
    Cluster *cluster = context;
    Channel inbox = pubsub_channel(cluster, "inbox", cluster->id);
    redis_subscribe(cluster->subscriber, inbox.name);
}

static void on_down(void *context, const char *reason)
{
    Cluster *cluster = context;
    faults_note_deafness(cluster, reason);
    remote_lost_subscriptions(cluster);
}

static void on_subscribed(void *context, const char *channel)
{
    Cluster *cluster = context;
    Channel feeds = pubsub_channel(cluster, "feed", "");
    size_t length = strlen(feeds.name);
    if (strncmp(channel, feeds.name, length) == 0)
        remote_subscribed(cluster, channel + length);
    else
        cluster->listening = true;
    cluster->deaf = false;
}

static void on_message(void *context, const char *channel, Bytes payload)
{
    Envelope envelope;
    if (!envelope_read(payload, &envelope)) {
        log_warn("ignored a message on %s that this release cannot read", channel);
        return;
    }
    switch (envelope.kind) {
    case ENVELOPE_TICK:
    case ENVELOPE_ANNOUNCEMENT:
    case ENVELOPE_OPENING: remote_receive(context, &envelope, clock_ms()); break;
    case ENVELOPE_WANT:
    case ENVELOPE_UNWANT: owned_receive(context, &envelope, clock_ms()); break;
    case ENVELOPE_CLIENT_MESSAGE:
    case ENVELOPE_CLIENT_ALIVE:
    case ENVELOPE_CLIENT_GONE: proxies_receive(context, &envelope, clock_ms()); break;
    default: tunnels_receive(context, &envelope, clock_ms());
    }
}

Redis *inbox_open(Cluster *cluster)
{
    return redis_open(&(RedisDef){.loop = cluster->server->loop,
                                  .url = &cluster->url,
                                  .context = cluster,
                                  .up = on_up,
                                  .down = on_down,
                                  .message = on_message,
                                  .subscribed = on_subscribed});
}
