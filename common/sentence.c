#include "common/sentence.h"

#ifdef __wasm__

/* The page has the catalogue and the browser's Intl. See clients/web/core/sentences.js. */
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

_Static_assert(sizeof(NamedValue) == 16, "sentences.js reads a value as four words");

enum {
    MAX_SENTENCE = 1024,
    TRANSLATIONS_SIZE = 32 * 1024,
};

FROM_PAGE(translate) const char *page_translate(const char *english, char *store, size_t capacity);
FROM_PAGE(format)
size_t page_format(const char *message, const NamedValue *values, uint8_t *buffer, size_t capacity);

const char *translated(const char *english)
{
    static char store[TRANSLATIONS_SIZE]; /* only the page writes here */
    return page_translate(english, store, sizeof store);
}

static void add_message(Text *text, const char *message, const NamedValue *values)
{
    uint8_t buffer[MAX_SENTENCE];
    text_add_bytes(text, (Bytes){buffer, page_format(message, values, buffer, sizeof buffer)});
}

#else

enum {
    FIRST_STRONG_ISOLATE = 0x2068,
    POP_DIRECTIONAL_ISOLATE = 0x2069,
};

const char *translated(const char *english)
{
    return english;
}

static void add_number(Text *text, int64_t number)
{
    text_add(text, number < 0 ? "-" : "");
    number = number < 0 ? -number : number;
    int64_t unit = 1;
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
    return SUFFIXES[number > 0 && !is_teen && number % 10 <= 3 ? number % 10 : 0];
}

static void add_value(Text *text, const NamedValue *value)
{
    if (value->isolated)
        text_add_character(text, FIRST_STRONG_ISOLATE);
    if (value->text != NULL)
        text_add(text, value->text);
    else
        add_number(text, value->number);
    if (value->isolated)
        text_add_character(text, POP_DIRECTIONAL_ISOLATE);
}

/* Takes a word, and the commas and spaces around it. */
static Bytes take_word(const char **rest)
{
    while (**rest == ' ' || **rest == ',')
        ++*rest;
    const char *start = *rest;
    while (**rest != '\0' && **rest != ' ' && **rest != ',' && **rest != '{' && **rest != '}')
        ++*rest;
    Bytes word = {(const uint8_t *)start, (size_t)(*rest - start)};
    while (**rest == ' ' || **rest == ',')
        ++*rest;
    return word;
}

static bool is_word(Bytes word, const char *string)
{
    return string_length(string) == word.size && memory_equal(string, word.data, word.size);
}

/* English has two plural forms, `one` and `other`. "=0" and the like name a number exactly. */
static bool is_form_for(Bytes form, int number)
{
    char exact[16] = "=";
    text_add_integer(&(Text){exact, sizeof exact, .length = 1}, number);
    return is_word(form, exact) || is_word(form, "other") || (number == 1 && is_word(form, "one"));
}

static const char *add_part(Text *text, const char *rest, const NamedValue *values,
                            const NamedValue *count);

/* `rest` follows an opening brace. Returns what follows the closing one. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as a message's braces
static const char *add_placeholder(Text *text, const char *rest, const NamedValue *values)
{
    Bytes name = take_word(&rest), kind = take_word(&rest);
    const NamedValue *value = values;
    while (value->name != NULL && !is_word(name, value->name))
        value++;
    if (value->name != NULL && !is_word(kind, "plural"))
        add_value(text, value);
    if (value->name != NULL && is_word(kind, "ordinal"))
        text_add(text, ordinal_suffix(value->number));

    Text *chosen = text, nowhere = {.cut = true};
    for (Bytes form = take_word(&rest); *rest == '{'; form = take_word(&rest)) {
        bool fits = is_form_for(form, value->number);
        rest = add_part(fits ? chosen : &nowhere, rest + 1, values, value);
        chosen = fits ? &nowhere : chosen;
    }
    return rest + (*rest == '}');
}

/* Adds all that comes before a closing brace, and returns what follows it. "#" is `count`. */
// NOLINTNEXTLINE(misc-no-recursion): as above
static const char *add_part(Text *text, const char *rest, const NamedValue *values,
                            const NamedValue *count)
{
    for (;;) {
        const char *start = rest;
        while (*rest != '\0' && *rest != '{' && *rest != '}' && (*rest != '#' || count == NULL))
            rest++;
        text_add_bytes(text, (Bytes){(const uint8_t *)start, (size_t)(rest - start)});
        if (*rest == '\0' || *rest == '}')
            return rest + (*rest == '}');
        if (*rest++ == '{')
            rest = add_placeholder(text, rest, values);
        else if (count != NULL)
            add_number(text, count->number);
    }
}

static void add_message(Text *text, const char *message, const NamedValue *values)
{
    add_part(text, message, values, NULL);
}

#endif

void sentence_add(Text *text, const char *message, const NamedValue *values)
{
    if (*message == '\0')
        return;
    if (text->length > 0)
        text_add(text, " ");
    add_message(text, message, values);
}
