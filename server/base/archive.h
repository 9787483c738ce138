/*
 * Saves a struct as bytes or loads it, by one function for both, so that the two cannot disagree:
 *
 *     static void archive_guest(Guest *guest, Archive *archive)
 *     {
 *         archive_number(archive, &guest->team, MAX_TEAMS - 1);
 *         archive_text(archive, guest->name, sizeof guest->name);
 *     }
 *
 * Saving changes nothing. Loading checks each value. A failure sticks, and from then on everything
 * loads as 0, so callers check once.
 */
#pragma once

#include "common/world.h"
#include "server/base/buffer.h"

typedef struct Archive {
    Buffer *saved; /* what it adds to; NULL to load */
    Bytes rest;    /* what it loads from */
    bool failed;
} Archive;

static inline bool archive_is_loading(const Archive *archive)
{
    return archive->saved == NULL;
}

void archive_number(Archive *archive, uint32_t *number, uint32_t most);
void archive_flag(Archive *archive, bool *flag);
void archive_bytes(Archive *archive, void *bytes, size_t size);
/* Bytes of any size. Those that are loaded lie within what is loaded from. */
void archive_span(Archive *archive, Bytes *bytes);
/* UTF-8 that ends in NUL within `capacity`. */
void archive_text(Archive *archive, char *text, size_t capacity);
/* Saves or loads a world by its name, or NULL. `worlds` ends in NULL. */
void archive_world(Archive *archive, const World **world, const World *const *worlds);
