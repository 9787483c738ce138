#include "server/service.h"

#include "server/cluster/cluster.h"
#include "server/storage/storage.h"

const Service *const SERVICES[] = {
    &STORAGE_SERVICE,
    &CLUSTER_SERVICE,
    NULL,
};
