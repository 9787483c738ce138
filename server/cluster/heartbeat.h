/* Renews this process's leases, and learns the state of the cluster from the reply. */
#pragma once

#include "server/cluster/cluster.h"

void heartbeat_poll(Cluster *cluster, double now_ms);
