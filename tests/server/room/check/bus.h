/*
 * Joins hubs with the cluster's own code, in one thread and in virtual time. Only Redis and the
 * clock are stood in for: build.mk has the linker send their calls here.
 */
#pragma once

#include "server/cluster/cluster.h"

/* What clock_ms() gives. */
extern double bus_now_ms;

/* Every claim of a lease is answered with this process and fence, until another is added. */
Cluster *bus_add_owner(Hub *hub, uint64_t fence);
Cluster *bus_add_mirror(Hub *hub);
/* As if the process had died. Call it after hub_destroy. */
void bus_remove(Cluster *cluster);

/* Delivers all that has been sent, and all that this leads to. */
void bus_deliver(void);
/* What a process does every POLL_MS. */
void bus_poll(Cluster *cluster);
