/* Watches for a Redis that makes room by dropping any key, and so results. */
#pragma once

#include "server/cluster/cluster.h"

#define EVICTION_FAULT "Redis drops results when it is full: set its maxmemory-policy to noeviction"

/* Asks Redis, whose answer sets `cluster->evicting`. */
void eviction_check(Cluster *cluster);
