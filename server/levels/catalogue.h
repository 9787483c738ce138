/*
 * The content that rooms can pick by name. Every file is read once, when the catalogue is
 * created, so no request ever touches the disk and a name is never a path.
 *
 *     Catalogue *catalogue = catalogue_create(&(CatalogueDef){WORLDS, &folder, 1});
 *     Bytes content = catalogue_content(catalogue, &LBREAKOUT2_LEVELS, "Arkanoid");
 */
#pragma once

#include "common/world.h"

#define BUILT_IN_SET_NAME "Carom"

typedef struct Catalogue Catalogue;

typedef struct CatalogueDef {
    const World *const *worlds; /* only the kinds of content that these take are read */
    /* Each file in these folders is a set. Its name is the file's name without the kind's
     * extension. A file that matches no other kind is taken as an LBreakout2 set. Of two sets with
     * the same name and kind, the earlier is kept; installed sets come last. */
    const char *const *folders;
    size_t folder_count;
    /* Called with "FILE:LINE: cause" for each problem in a set or folder. `loaded` says whether the
     * set was loaded anyway. May be NULL. */
    void (*report)(void *context, const char *problem, bool loaded);
    void *context;
} CatalogueDef;

Catalogue *catalogue_create(const CatalogueDef *def);
void catalogue_destroy(Catalogue *catalogue);

size_t catalogue_count(const Catalogue *catalogue);
/* The built-in set comes first, then the host's, then the installed ones, each by name. */
const char *catalogue_name(const Catalogue *catalogue, size_t index);

/* It lives as long as the catalogue. Empty for an unknown name.
 * Case does not matter. */
Bytes catalogue_content(const Catalogue *catalogue, const ContentKind *kind, const char *name);

/* The bodies of GET /api/levels and GET /api/levels/NAME, for the caller to free(). NULL for an
 * unknown name, or without memory. */
char *catalogue_list_json(Catalogue *catalogue, const ContentKind *kind);
char *catalogue_set_json(const Catalogue *catalogue, const ContentKind *kind, const char *name);
