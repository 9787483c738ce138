/* /api/scores, /api/replays and /api/replays/ID. */
#pragma once

#include "server/net/http.h"
#include "server/storage/store.h"

void storage_add_routes(Routes *routes, Store *store);
