/* A process's listed rooms, as lines of text in Redis, for the others' lobbies. */
#pragma once

#include "server/cluster/cluster.h"

/* The caller frees it. */
char *listing_write(const Cluster *cluster);
/* Gives the hub the rooms of an array of listings. */
void listing_read(Cluster *cluster, const redisReply *listings);
