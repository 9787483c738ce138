/* The rooms that this process simulates, and the feed that it publishes while any is mirrored. */
#pragma once

#include "server/cluster/cluster.h"

typedef struct Owned {
    char name[ROOM_NAME_SIZE];
    ListNode node;
    Cluster *cluster;
    Room *room; /* NULL once it has ended; its lease is kept until storage has caught up */
    uint64_t fence;
    double ended_ms;
    ListNode watchers;
    uint32_t status_version; /* that was published */
} Owned;

void owned_observe(Cluster *cluster);
/* Handles a mirror's ENVELOPE_WANT. */
void owned_receive(Cluster *cluster, const Envelope *envelope, double now_ms);
void owned_poll(Cluster *cluster, double now_ms);
/* Drops a room because its lease with that fence has been superseded. `context` is the Cluster. */
void owned_lose(void *context, const char *name, uint64_t fence);
/* Asks Redis whether they are still this process's, and drops those that are not. */
void owned_reclaim(Cluster *cluster);
/* Drops them all, and keeps their leases. */
void owned_evict_all(Cluster *cluster, double now_ms);
void owned_free_all(Cluster *cluster);
