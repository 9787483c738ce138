/* Each process has a channel as its inbox, and each room one for its feed. */
#pragma once

#include "server/cluster/cluster.h"

typedef struct Channel {
    char name[96];
} Channel;

Channel pubsub_channel(const Cluster *cluster, const char *kind, const char *name);

/* These fill in the sender. Like pub/sub itself, they do not guarantee delivery. */
void pubsub_to_process(Cluster *cluster, const char *process, Envelope envelope);
void pubsub_to_mirrors(Cluster *cluster, Envelope envelope);

void pubsub_follow(Cluster *cluster, const char *room);
void pubsub_unfollow(Cluster *cluster, const char *room);
