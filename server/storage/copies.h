/* Copies that are freed together: those that carry a request or its reply between threads. */
#pragma once

#include "common/memory.h"

/* All zeroes holds none. */
typedef struct Copies {
    struct Copy *newest;
} Copies;

/* A NUL follows the copy. */
Bytes copy_bytes(Copies *copies, Bytes bytes);
/* NULL stays NULL. */
const char *copy_text(Copies *copies, const char *text);
void copies_free(Copies *copies);
