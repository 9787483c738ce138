/* The cluster as a part of the server: starting, handing over, and stopping. */
#pragma once

#include "server/service.h"

extern const Service CLUSTER_SERVICE;
