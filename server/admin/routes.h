/* /admin and /api/admin/. Without --admin-token, each of them is a 404. */
#pragma once

#include "server/admin/admin.h"

void admin_add_routes(Admin *admin);
