/* Names as a reader sees them, in any script. */
#pragma once

#include "common/text.h"

/* Drops what could disturb the text around a name, and whatever is blank at its ends, so a name
 * that shows nothing becomes "". True if it then had to be cut, to `max_characters`. */
bool name_tidy(const char *wish, uint32_t max_characters, Text name);

/* Whether two tidy names differ only in case, width, spaces or what is invisible. */
bool names_look_alike(const char *a, const char *b);

typedef bool NameIsTaken(const void *context, const char *name);

/* Gives a tidy name that is taken the first of " 2", " 3", … that makes it free, and shortens it to
 * make room. `name` has `capacity` bytes. */
void name_make_distinct(char *name, size_t capacity, uint32_t max_characters, NameIsTaken *is_taken,
                        const void *context);
