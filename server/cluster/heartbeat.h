/* Keeps this process's leases alive, and hears of the rest of the cluster in return. */
#pragma once

#include "server/cluster/cluster.h"

void heartbeat_poll(Cluster *cluster, double now_ms);
