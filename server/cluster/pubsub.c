#include "server/cluster/pubsub.h"

#include <stdio.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/cluster/owned.h"
#include "server/cluster/proxies.h"
#include "server/cluster/remote.h"
#include "server/cluster/tunnels.h"

typedef struct Channel {
    char name[96];
} Channel;

/* Channels are shared by all of a server's databases, so their names tell the clusters apart. */
static Channel channel_of(const Cluster *cluster, const char *kind, const char *name)
{
    Channel channel;
    snprintf(channel.name, sizeof channel.name, "carom:%u:%s:%s", cluster->url.database, kind,
             name);
    return channel;
}

static void publish(Cluster *cluster, Channel channel, Envelope envelope)
{
    if (cluster->stopped || !redis_is_up(cluster->commands))
        return;
    envelope.sender = cluster->id;
    REDIS_SEND(cluster->commands, NULL, NULL, redis_text("PUBLISH"), redis_text(channel.name),
               envelope_write(&envelope, cluster->outgoing, sizeof cluster->outgoing));
}

void pubsub_to_process(Cluster *cluster, const char *process, Envelope envelope)
{
    publish(cluster, channel_of(cluster, "inbox", process), envelope);
}

void pubsub_to_mirrors(Cluster *cluster, Envelope envelope)
{
    publish(cluster, channel_of(cluster, "feed", envelope.room), envelope);
}

void pubsub_follow(Cluster *cluster, const char *room)
{
    Channel channel = channel_of(cluster, "feed", room);
    redis_subscribe(cluster->subscriber, channel.name);
}

void pubsub_unfollow(Cluster *cluster, const char *room)
{
    Channel channel = channel_of(cluster, "feed", room);
    redis_unsubscribe(cluster->subscriber, channel.name);
}

static void on_up(void *context)
{
    Cluster *cluster = context;
    Channel inbox = channel_of(cluster, "inbox", cluster->id);
    redis_subscribe(cluster->subscriber, inbox.name);
}

static void on_down(void *context, const char *reason)
{
    Cluster *cluster = context;
    log_debug("cannot hear the cluster: %s", reason);
    cluster->listening = false;
    remote_lost_subscriptions(cluster);
}

static void on_subscribed(void *context, const char *channel)
{
    Cluster *cluster = context;
    Channel feeds = channel_of(cluster, "feed", "");
    size_t length = strlen(feeds.name);
    if (strncmp(channel, feeds.name, length) == 0)
        remote_subscribed(cluster, channel + length);
    else
        cluster->listening = true;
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

Redis *pubsub_open_subscriber(Cluster *cluster)
{
    return redis_open(&(RedisDef){.loop = cluster->server->loop,
                                  .url = &cluster->url,
                                  .context = cluster,
                                  .up = on_up,
                                  .down = on_down,
                                  .message = on_message,
                                  .subscribed = on_subscribed});
}
