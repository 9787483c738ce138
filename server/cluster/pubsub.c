#include "server/cluster/pubsub.h"

#include <stdio.h>

#include "server/base/allocate.h"

/* Channels are shared by all of a Redis server's databases, so a channel's name includes the
 * database. */
Channel pubsub_channel(const Cluster *cluster, const char *kind, const char *name)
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
    size_t capacity =
        MAX_ENVELOPE_HEAD + envelope.payload.size + envelope.extra.size + envelope.status.size;
    uint8_t *space = reallocate(NULL, capacity);
    REDIS_SEND(cluster->commands, NULL, NULL, redis_text("PUBLISH"), redis_text(channel.name),
               envelope_write(&envelope, space, capacity));
    free(space);
}

void pubsub_to_process(Cluster *cluster, const char *process, Envelope envelope)
{
    publish(cluster, pubsub_channel(cluster, "inbox", process), envelope);
}

void pubsub_to_mirrors(Cluster *cluster, Envelope envelope)
{
    publish(cluster, pubsub_channel(cluster, "feed", envelope.room), envelope);
}

void pubsub_follow(Cluster *cluster, const char *room)
{
    Channel channel = pubsub_channel(cluster, "feed", room);
    redis_subscribe(cluster->subscriber, channel.name);
}

void pubsub_unfollow(Cluster *cluster, const char *room)
{
    Channel channel = pubsub_channel(cluster, "feed", room);
    redis_unsubscribe(cluster->subscriber, channel.name);
}
