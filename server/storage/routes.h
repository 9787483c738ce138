/* /api/scores, /api/replays, /api/replays/ID and /api/parties/ID. */
#pragma once

#include "server/net/http.h"
#include "server/storage/recorder.h"

typedef struct StorageRoutes {
    Store *store;
    const Recorder *recorder;
} StorageRoutes;

/* `storage` must outlive the routes. */
void storage_add_routes(Routes *routes, StorageRoutes *storage);
