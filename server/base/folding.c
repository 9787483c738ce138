#include "server/base/folding.h"

#include <string.h>
#include <utf8proc.h>

#include "server/base/allocate.h"

enum {
    IGNORABLE = 0x200b, /* a space of no width, which folding drops */
    ARABIC_ZERO = 0x0660,
    PERSIAN_ZERO = 0x06f0,
};

static char *copy_of(const char *text)
{
    return memcpy(allocate(strlen(text) + 1), text, strlen(text));
}

/* Text that is not UTF-8 stays as it is. `replace` sees each character before it is folded. */
static char *fold(const char *text, utf8proc_option_t options, utf8proc_custom_func replace)
{
    utf8proc_uint8_t *folded = NULL;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
               UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &folded, options, replace, NULL);
    return folded != NULL ? (char *)folded : copy_of(text);
}

uint32_t letter_without_stroke(uint32_t code_point)
{
    switch (code_point) {
    case U'ł': return 'l';
    case U'ø': return 'o';
    case U'đ': return 'd';
    case U'ħ': return 'h';
    case U'ı': return 'i';
    default: return code_point;
    }
}

static utf8proc_int32_t as_searched(utf8proc_int32_t character, void *context)
{
    (void)context;
    return (utf8proc_int32_t)letter_without_stroke((uint32_t)utf8proc_tolower(character));
}

char *fold_for_search(const char *text)
{
    return fold(text, UTF8PROC_STRIPMARK, as_searched);
}

static utf8proc_int32_t as_meant(utf8proc_int32_t character, void *context)
{
    (void)context;
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
        return IGNORABLE;
    if (character >= ARABIC_ZERO && character <= ARABIC_ZERO + 9)
        return '0' + character - ARABIC_ZERO;
    if (character >= PERSIAN_ZERO && character <= PERSIAN_ZERO + 9)
        return '0' + character - PERSIAN_ZERO;
    switch (character) {
    case U'‘':
    case U'’':
    case U'‚': return '\'';
    case U'“':
    case U'”':
    case U'„':
    case U'«':
    case U'»': return '"';
    case U'–':
    case U'—': return '-';
    case U'İ': /* a Turkish keyboard's capital of i */
    case U'ı': return 'i';
    default: return character;
    }
}

char *fold_password(const char *text)
{
    char *folded = fold(text, 0, as_meant), *end = folded;
    /* A keyboard makes one dash of two hyphens, so any run of them counts as one. */
    for (const char *at = folded; *at != '\0'; at++) {
        if (at[0] != '-' || at[1] != '-')
            *end++ = *at;
    }
    *end = '\0';
    return folded;
}
