/*
 * Words for people, in their own language. They are written in English, and the page looks them up
 * in its catalogue. Everywhere else they stay English.
 *
 *     canvas_text(canvas, at, _("Goal!"), style);
 *     SAY(status->banner, N_("{name} came {place, ordinal}."), {"name", .text = "Ada"},
 *         {"place", .number = 2});
 *     SAY(label, N_("{n, plural, one {# point} other {# points}}"), {"n", .number = points});
 *
 * A message is a whole sentence, so that a translation can put the values in its own order. The
 * braces are those of ICU's MessageFormat. What a value holds is never read as a message.
 */
#pragma once

#include "common/text.h"

/* Both put a string literal in the catalogues. N_ leaves translating it to whatever shows it. */
#define N_(english) english
#define _(english) translated(english) // NOLINT(bugprone-reserved-identifier): gettext's name

typedef struct NamedValue {
    const char *name;
    const char *text; /* NULL for a number */
    int number;
    bool isolated; /* between U+2068 and U+2069, so that its direction moves no other words */
} NamedValue;

/* For a message without values. The translation lasts for ever; with none, it returns `english`. */
const char *translated(const char *english);

/* Translates a message and fills it in, set off by a space from what `text` holds. `values` ends
 * with one that has no name. */
void sentence_add(Text *text, const char *message, const NamedValue *values);

/* Replaces what an array of char holds with a message that has at least one value. */
#define SAY(array, message, ...) \
    sentence_add((Text[]){TEXT_IN(array)}, message, (const NamedValue[]){__VA_ARGS__, {0}})
