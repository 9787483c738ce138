#include "server/part.h"

#include "server/cluster/cluster.h"
#include "server/storage/storage.h"

const Part *const PARTS[] = {
    &STORAGE_PART,
    &CLUSTER_PART,
    NULL,
};
