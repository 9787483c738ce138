#include "server/base/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "server/base/allocate.h"

enum {
    BRAILLE_BLANK = 0x2800,
    ZERO_WIDTH_JOINER = 0x200d,
    /* The longest emoji has 10. More only piles accents over the lines around the name. */
    MAX_CLUSTER_CODE_POINTS = 16,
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

/* Counts grapheme clusters, which are what a reader takes for characters. */
typedef struct Clusters {
    uint32_t count;
    uint32_t code_points; /* in the last one */
    utf8proc_int32_t previous, state;
} Clusters;

static void clusters_add(Clusters *clusters, uint32_t character)
{
    utf8proc_int32_t next = (utf8proc_int32_t)character;
    if (clusters->count == 0 ||
        utf8proc_grapheme_break_stateful(clusters->previous, next, &clusters->state)) {
        clusters->count++;
        clusters->code_points = 0;
    }
    clusters->code_points++;
    clusters->previous = next;
}

bool name_tidy(const char *wish, uint32_t max_characters, Text name)
{
    Clusters clusters = {0};
    size_t end = 0, end_before_cluster = 0;
    bool cut = false, after_space = false;
    for (Bytes rest = bytes_of_string(wish); rest.size > 0 && !cut;) {
        uint32_t character = utf8_take(&rest);
        if (is_unwanted(character) || (clusters.count == 0 && is_blank(character)))
            continue;
        clusters_add(&clusters, character);
        if (clusters.code_points > MAX_CLUSTER_CODE_POINTS)
            continue;
        if (clusters.code_points == 1)
            end_before_cluster = end;
        if (clusters.count <= max_characters)
            text_add_character(&name, is_space(character) ? ' ' : character);
        if (clusters.count > max_characters || name.cut) {
            cut = !is_blank(character) || end != end_before_cluster;
            end = end_before_cluster;
            continue;
        }
        after_space = is_space(character) || (after_space && is_blank(character));
        if (!after_space && may_end_a_name(character))
            end = name.length;
    }
    name.data[end] = '\0';
    return cut;
}

/* Digits are added as a decimal number, so the key of "Ada 17" is that of "Ada 00" plus 17. */
static NameKey extend_key(NameKey key, uint32_t character)
{
    if (character >= '0' && character <= '9')
        return key * 10 + (character - '0');
    key = (key ^ character) * 0x9e3779b97f4a7c15U;
    return key ^ key >> 29;
}

NameKey name_key(const char *name)
{
    NameKey key = 0xcbf29ce484222325U;
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    for (Bytes rest = bytes_of_string(folded != NULL ? folded : ""); rest.size > 0;) {
        uint32_t character = utf8_take(&rest);
        if (!is_blank(character))
            key = extend_key(key, character);
    }
    free(folded);
    return key;
}

typedef struct Numbering {
    const char *stem;
    char *name;
    size_t capacity;
    uint32_t max_characters;
} Numbering;

/* Writes the stem, shortened as far as it must be, and then the number. */
static void write_numbered(const Numbering *numbering, size_t number)
{
    char suffix[24];
    uint32_t length = (uint32_t)snprintf(suffix, sizeof suffix, " %zu", number);
    uint32_t most = numbering->max_characters;
    name_tidy(numbering->stem, most > length ? most - length : 1,
              text_in(numbering->name, numbering->capacity - length));
    memcpy(numbering->name + strlen(numbering->name), suffix, length + 1);
}

/* The first of `count` consecutive keys that is free, or `count`. Among many it may pass over a
 * gap, so that a crowd with one name need not try each other's numbers. */
static size_t find_free_key(NameKey first, size_t count, NameIsTaken *is_taken, const void *context)
{
    size_t low = 0;
    for (size_t high = count; count > 10 && count < 10000 && low < high;) {
        size_t middle = (low + high) / 2;
        if (is_taken(context, first + middle))
            low = middle + 1;
        else
            high = middle;
    }
    while (low < count && is_taken(context, first + low))
        low++;
    return low;
}

NameKey name_make_distinct(char *name, size_t capacity, uint32_t max_characters,
                           NameIsTaken *is_taken, const void *context)
{
    NameKey key = name_key(name);
    if (!is_taken(context, key))
        return key;

    char *stem = memcpy(allocate(capacity), name, strlen(name));
    Numbering numbering = {stem, name, capacity, max_characters};
    /* Numbers of one length follow the same stem, so their names have consecutive keys. */
    size_t number = 2;
    for (size_t end = 10;; end *= 10) {
        write_numbered(&numbering, number);
        number += find_free_key(name_key(name), end - number, is_taken, context);
        if (number < end)
            break;
    }
    write_numbered(&numbering, number);
    free(stem);
    return name_key(name);
}
