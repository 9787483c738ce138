#include "server/base/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "server/base/allocate.h"

enum {
    BRAILLE_BLANK = 0x2800,
    ZERO_WIDTH_JOINER = 0x200d,
};

static utf8proc_category_t category_of(uint32_t character)
{
    return utf8proc_category((utf8proc_int32_t)character);
}

static bool is_unwanted(uint32_t character)
{
    static const uint32_t RANGES[][2] = {
        {0x0000, 0x001f}, /* controls */
        {0x007f, 0x009f},
        {0x061c, 0x061c}, /* direction marks */
        {0x200e, 0x200f},
        {0x2028, 0x202e}, /* line breaks, then direction embeddings and overrides */
        {0x2066, 0x206f}, /* direction isolates, then old shaping controls */
        {0xfeff, 0xfeff}, /* the byte order mark */
        {UTF8_INVALID, UTF8_INVALID},
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (character >= RANGES[i][0] && character <= RANGES[i][1])
            return true;
    }
    return false;
}

static bool is_ignorable(uint32_t character)
{
    return utf8proc_get_property((utf8proc_int32_t)character)->ignorable;
}

/* The Hangul fillers are letters that are ignorable, and take room. */
static bool is_space(uint32_t character)
{
    return category_of(character) == UTF8PROC_CATEGORY_ZS || character == BRAILLE_BLANK ||
           (is_ignorable(character) && category_of(character) == UTF8PROC_CATEGORY_LO);
}

static bool is_blank(uint32_t character)
{
    return is_space(character) || is_ignorable(character);
}

/* Variation selectors, the tags of a flag and a final joiner shape the character before them. */
static bool may_end_a_name(uint32_t character)
{
    bool is_tag = character >= 0xe0020 && character <= 0xe007f;
    return !is_blank(character) || is_tag || character == ZERO_WIDTH_JOINER ||
           category_of(character) == UTF8PROC_CATEGORY_MN;
}

bool name_tidy(const char *wish, uint32_t max_characters, Text name)
{
    uint32_t count = 0;
    size_t end = 0;
    bool cut = false, after_space = false;
    for (Bytes rest = bytes_of_string(wish); rest.size > 0 && !cut;) {
        uint32_t character = utf8_take(&rest);
        if (is_unwanted(character) || (count == 0 && is_blank(character)))
            continue;
        if (++count > max_characters) {
            cut = !is_blank(character);
            continue;
        }
        text_add_character(&name, is_space(character) ? ' ' : character);
        after_space = is_space(character) || (after_space && is_blank(character));
        if (!after_space && may_end_a_name(character))
            end = name.length;
    }
    name.data[end] = '\0';
    return cut;
}

static uint32_t take_visible(Bytes *rest)
{
    while (rest->size > 0) {
        uint32_t character = utf8_take(rest);
        if (character != UTF8_INVALID && !is_blank(character))
            return character;
    }
    return 0;
}

/* The caller frees it. */
static char *folded(const char *name)
{
    char *text = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    return text != NULL ? text : allocate(1);
}

bool names_look_alike(const char *a, const char *b)
{
    char *first = folded(a);
    char *second = folded(b);
    Bytes left = bytes_of_string(first);
    Bytes right = bytes_of_string(second);
    bool alike = true;
    while (alike && left.size + right.size > 0)
        alike = take_visible(&left) == take_visible(&right);
    free(first);
    free(second);
    return alike;
}

void name_make_distinct(char *name, size_t capacity, uint32_t max_characters, NameIsTaken *is_taken,
                        const void *context)
{
    char *stem = memcpy(allocate(capacity), name, strlen(name));
    for (uint32_t number = 2; is_taken(context, name); number++) {
        char suffix[16];
        uint32_t length = (uint32_t)snprintf(suffix, sizeof suffix, " %u", number);
        name_tidy(stem, max_characters > length ? max_characters - length : 1,
                  text_in(name, capacity - length));
        memcpy(name + strlen(name), suffix, length + 1);
    }
    free(stem);
}
