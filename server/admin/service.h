/* Keeping order: bans, --blocked-words, /admin, and who reads /metrics. It starts after whichever
 * service has the store. Even without --admin-token, a process obeys the orders that another in its
 * cluster is given. */
#pragma once

#include "server/service.h"

extern const Service ADMIN_SERVICE;
