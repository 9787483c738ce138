/* Names as a reader sees them, in any script. A character here is a grapheme cluster. */
#pragma once

#include "common/text.h"

/* Drops what could disturb the text around a name, and whatever is blank at its ends, so a name
 * that shows nothing becomes "". True if it then had to be cut, between two characters, to
 * `max_characters` or to the bytes that `name` holds. */
bool name_tidy(const char *wish, uint32_t max_characters, Text name);

/* A hash that is equal for tidy names that differ only in case, width, spaces or what is invisible.
 * Making one folds the name, which is slow, so keep it beside the name. Never store it: it may
 * change with the version of Unicode. */
typedef uint64_t NameKey;

NameKey name_key(const char *name);

typedef bool NameIsTaken(const void *context, NameKey key);

/* Gives a tidy name that is taken one of " 2", " 3", … that makes it free, and shortens it to make
 * room. `name` has `capacity` bytes. Returns its key. */
NameKey name_make_distinct(char *name, size_t capacity, uint32_t max_characters,
                           NameIsTaken *is_taken, const void *context);
