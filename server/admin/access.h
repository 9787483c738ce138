/* Who may use the operator's routes, and who may read /metrics. */
#pragma once

#include "server/admin/admin.h"

/* Answers the request unless it is the operator's. */
bool access_is_operator(Admin *admin, HttpRequest *request);
/* Answers a request for a ban that could turn everybody out, unless it says that it means to. */
bool access_confirms_ban(HttpRequest *request, const char *household);

void access_add_metrics_route(Admin *admin);
