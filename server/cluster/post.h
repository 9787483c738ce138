/* Each process has a channel as its inbox, and each room one for its feed. */
#pragma once

#include "server/cluster/cluster.h"

/* These fill in the sender. Pub/sub promises nothing, so neither do they. */
void post_to_process(Cluster *cluster, const char *process, Envelope envelope);
void post_to_mirrors(Cluster *cluster, Envelope envelope);

void post_follow(Cluster *cluster, const char *room);
void post_unfollow(Cluster *cluster, const char *room);

Redis *post_open_subscriber(Cluster *cluster);
