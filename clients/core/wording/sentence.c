#include "clients/core/wording/sentence.h"

enum {
    FIRST_STRONG_ISOLATE = 0x2068,
    POP_DIRECTIONAL_ISOLATE = 0x2069,
};

static void add_number(Text *text, int number)
{
    int unit = 1;
    while (number / unit >= 1000)
        unit *= 1000;
    text_add_integer(text, number / unit);
    for (int digit = 0; unit > 1; digit++) {
        unit /= 10;
        text_add(text, digit % 3 == 0 ? "," : "");
        text_add_integer(text, number / unit % 10);
    }
}

static const char *ordinal_suffix(int number)
{
    static const char *const SUFFIXES[] = {"th", "st", "nd", "rd"};
    bool is_teen = number / 10 % 10 == 1;
    return SUFFIXES[!is_teen && number % 10 <= 3 ? number % 10 : 0];
}

static void add_value(Text *text, const NamedValue *value, bool is_ordinal)
{
    if (value->isolated)
        text_add_character(text, FIRST_STRONG_ISOLATE);
    if (value->text != NULL)
        text_add(text, value->text);
    else
        add_number(text, value->number);
    if (value->isolated)
        text_add_character(text, POP_DIRECTIONAL_ISOLATE);
    if (is_ordinal)
        text_add(text, ordinal_suffix(value->number));
}

/* Takes what comes before the first of two characters, or before the end. */
static Bytes take_until(const char **rest, char one, char other)
{
    const char *start = *rest;
    while (**rest != '\0' && **rest != one && **rest != other)
        ++*rest;
    return (Bytes){(const uint8_t *)start, (size_t)(*rest - start)};
}

void sentence_add(Text *text, const char *pattern, const NamedValue *values)
{
    if (text->length > 0 && *pattern != '\0')
        text_add(text, " ");
    for (text_add_bytes(text, take_until(&pattern, '{', '{')); *pattern == '{';) {
        pattern++;
        Bytes name = take_until(&pattern, ',', '}');
        bool is_ordinal = take_until(&pattern, '}', '}').size > 0;
        for (const NamedValue *value = values; value->name != NULL; value++) {
            if (string_length(value->name) == name.size &&
                memory_equal(value->name, name.data, name.size))
                add_value(text, value, is_ordinal);
        }
        pattern += *pattern == '}';
        text_add_bytes(text, take_until(&pattern, '{', '{'));
    }
}
