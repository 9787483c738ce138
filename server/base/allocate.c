#include "server/base/allocate.h"

#include <stdio.h>
#include <stdlib.h>

static void *or_abort(void *memory)
{
    if (memory == NULL) {
        fputs("carom: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t size)
{
    return or_abort(calloc(1, size > 0 ? size : 1));
}

void *reallocate(void *memory, size_t size)
{
    return or_abort(realloc(memory, size > 0 ? size : 1));
}
