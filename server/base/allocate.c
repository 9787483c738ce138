#include "server/base/allocate.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/base/trap.h"

void out_of_memory(void)
{
    trap_blame(NULL);
    fputs("carom: out of memory\n", stderr);
    abort();
}

static void *or_abort(void *memory)
{
    if (memory == NULL)
        out_of_memory();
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
