/* The connection that hears the other processes, and hands each envelope to its reader. */
#pragma once

#include "server/cluster/cluster.h"

Redis *inbox_open(Cluster *cluster);
