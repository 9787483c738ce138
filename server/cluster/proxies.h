/* The owner's end of each tunnel: a session that stands for a player on another process. */
#pragma once

#include "server/cluster/cluster.h"

void proxies_receive(Cluster *cluster, const Envelope *envelope, double now_ms);
/* Makes the next poll close the proxies of a process that has gone silent. Their seats are kept. */
void proxies_give_up_on(Cluster *cluster, const char *process, const char *room);
void proxies_poll(Cluster *cluster, double now_ms);
void proxies_free_all(Cluster *cluster);
