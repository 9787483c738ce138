#include "server/part.h"

const Part *const PARTS[] = {
    NULL,
};
