/* /metrics, and those of its numbers that come from the hub and the process. */
#pragma once

#include "server/base/metrics.h"
#include "server/hub/hub.h"
#include "server/net/http.h"

void status_add_sources(Metrics *metrics, Hub *hub);
void status_send_metrics(Metrics *metrics, HttpRequest *request);
