/* Finds items by name. An item is a struct that begins with its name, as an array of char. It is
 * a tree, so no choice of names can make it slow. */
#pragma once

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"

/* All zeroes is empty. */
typedef struct NameMap {
    void *root;
} NameMap;

static inline int name_map_compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

static inline void *name_map_find(const NameMap *names, const char *name)
{
    void *const *found = tfind(name, &names->root, name_map_compare);
    return found != NULL ? *found : NULL;
}

static inline void name_map_add(NameMap *names, void *item)
{
    if (tsearch(item, &names->root, name_map_compare) == NULL)
        out_of_memory();
}

static inline void name_map_remove(NameMap *names, const void *item)
{
    tdelete(item, &names->root, name_map_compare);
}
