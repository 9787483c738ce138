/*
 * Fills named values into whole sentences, so that a translation can put them in its own order:
 *
 *     NamedValue values[] = {{"name", .text = "Ada"}, {"place", .number = 2}, {0}};
 *     sentence_add(&text, "{name} came {place, ordinal}.", values);
 *
 * The braces are those of ICU's MessageFormat. What a value holds is never read as a pattern.
 */
#pragma once

#include "common/text.h"

typedef struct NamedValue {
    const char *name;
    const char *text; /* NULL for a number */
    int number;       /* from 0 */
    bool isolated;    /* between U+2068 and U+2069, so that its direction moves no other words */
} NamedValue;

/* Sets it off by a space from what `text` holds. `values` ends with one that has no name. */
void sentence_add(Text *text, const char *pattern, const NamedValue *values);
