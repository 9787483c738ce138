/* The page's files, which are inside the program. server/site/embed writes the two constants. */
#pragma once

#include "common/memory.h"

typedef struct PageFile {
    const char *name;
    const char *hash;
    Bytes plain;
    Bytes gzip; /* empty if it would be no smaller */
} PageFile;

/* Ends in one with no name. */
extern const PageFile PAGE_FILES[];
/* A hash of them all, by which an open page notices that the server has been upgraded. */
extern const char PAGE_BUILD[];
