/*
 * A room that is wanted here and is not here. Its lease is claimed. If another process holds it,
 * that one's feed is mirrored for as long as it flows; when it stops, the lease is claimed again.
 * If the lease is granted, the room is restored from its checkpoint, or if it has none may be
 * opened anew.
 */
#pragma once

#include "server/cluster/cluster.h"

typedef struct Remote {
    char name[ROOM_NAME_SIZE];
    ListNode node;
    Cluster *cluster;
    bool sought; /* joins wait for it, or it has no owner and should get one */
    bool busy;   /* a Redis command is pending, so it must not be freed */

    char owner[NODE_ID_SIZE]; /* empty while none is known */
    uint64_t fence;
    bool following, subscribed;
    Mirror *mirror;
    bool in_step; /* the mirror holds the owner's `tick` */
    uint64_t tick;
    double heard_ms, claimed_ms, wished_ms;
    double declined_until_ms; /* this process could not restore it */
} Remote;

/* These two are the Directory's: `context` is the Cluster, and `self` a Remote. */
void remote_seek(void *context, const char *name);
void remote_mirror_closed(void *self);

/* Seeks a room that has no owner, unless this process has lately failed to restore it. */
void remote_adopt(Cluster *cluster, const char *name);
void remote_receive(Cluster *cluster, const Envelope *envelope, double now_ms);
void remote_subscribed(Cluster *cluster, const char *name);
void remote_lost_subscriptions(Cluster *cluster);
void remote_poll(Cluster *cluster, double now_ms);
void remote_free_all(Cluster *cluster);
