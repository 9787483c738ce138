/* Finds items by name. An item is a struct that begins with its name, as an array of char. It is
 * a tree, so no choice of names can make it slow. */
#pragma once

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* All zeroes is empty. */
typedef struct Names {
    void *root;
} Names;

static inline int names_compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

static inline void *names_find(const Names *names, const char *name)
{
    void *const *found = tfind(name, &names->root, names_compare);
    return found != NULL ? *found : NULL;
}

static inline void names_add(Names *names, void *item)
{
    if (tsearch(item, &names->root, names_compare) == NULL)
        abort();
}

static inline void names_remove(Names *names, const void *item)
{
    tdelete(item, &names->root, names_compare);
}
