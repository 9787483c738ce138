#include "server/part.h"

#include "server/storage/storage.h"

const Part *const PARTS[] = {
    &STORAGE_PART,
    NULL,
};
