/*
 * A room's lease names its owner and a fence. It is valid as long as that owner keeps sending
 * heartbeats. One write therefore renews all of a process's leases, and they all expire together.
 * Each new lease has a higher fence than any before it. All times are Redis's own, so the
 * processes' clocks need not agree.
 */
#pragma once

#include "server/cluster/cluster.h"

/* The answer is an array: whether the leases had lapsed, how many processes live, the rooms that
 * dead ones left, and, if a `listing` was given, the listings of the others. */
void leases_beat(Cluster *cluster, const char *listing, RedisCallback *done);

typedef enum ClaimKind {
    CLAIM_FAILED,
    CLAIM_TOO_SOON, /* Redis has just come back, and the owners get a lease's time to return */
    CLAIM_OWNED,    /* by `owner` */
    CLAIM_GRANTED,
} ClaimKind;

typedef struct Claim {
    ClaimKind kind;
    char owner[NODE_ID_SIZE];
    uint64_t fence;
} Claim;

/* Takes the room's lease unless a live process holds it. */
void leases_claim(Cluster *cluster, const char *room, RedisCallback *done, void *context);
Claim leases_read_claim(Cluster *cluster, const redisReply *reply);

typedef struct Lease {
    const char *room;
    uint64_t fence;
} Lease;

/* Reclaims leases that may have expired. The answer is an array of room, fence, room, fence, … for
 * those that were lost to a higher fence. */
void leases_reclaim(Cluster *cluster, const Lease *leases, size_t count, RedisCallback *done);

typedef enum Release {
    RELEASE_ENDED,  /* or the room was never opened */
    RELEASE_ORPHAN, /* there may be a checkpoint, which another process should restore */
} Release;

/* Does nothing if the lease has passed to another. */
void leases_release(Cluster *cluster, Lease lease, Release how);
/* Lets all of this process's leases lapse now. */
void leases_retire(Cluster *cluster, RedisCallback *done);
