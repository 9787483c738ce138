/* /metrics, and those of its numbers that come from the hub and the process. */
#pragma once

#include "server/base/metrics.h"
#include "server/hub/hub.h"
#include "server/net/http.h"

void status_add_route(Routes *routes, Metrics *metrics, Hub *hub);
