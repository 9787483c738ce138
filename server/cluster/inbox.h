/* The subscriber connection. It passes each envelope from another process to its handler. */
#pragma once

#include "server/cluster/cluster.h"

Redis *inbox_open(Cluster *cluster);
