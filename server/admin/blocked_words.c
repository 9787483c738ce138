#include "server/admin/blocked_words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "server/base/allocate.h"

enum {
    FIRST_ACCENT = 0x300,
    LAST_ACCENT = 0x36f,
    BRAILLE_BLANK = 0x2800,
};

/* Other scripts' marks stay, since there they are what tells words apart. */
static bool is_significant(uint32_t character)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    bool accent = character >= FIRST_ACCENT && character <= LAST_ACCENT;
    bool spells = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    return (spells && !accent) || (category == UTF8PROC_CATEGORY_SO && character != BRAILLE_BLANK);
}

/* What is left of a text to compare, for the caller to free. Bytes that are not UTF-8 are skipped,
 * as they are when a name is tidied. */
static char *fold(Bytes text)
{
    char *valid = allocate(text.size + 1);
    Text copy = text_in(valid, text.size + 1);
    while (text.size > 0) {
        uint32_t character = utf8_take(&text);
        if (character != UTF8_INVALID && character != 0)
            text_add_character(&copy, character);
    }
    utf8proc_uint8_t *folded;
    utf8proc_ssize_t size =
        utf8proc_map((utf8proc_uint8_t *)valid, (utf8proc_ssize_t)copy.length, &folded,
                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    free(valid);
    if (size < 0)
        abort();

    char *kept = allocate((size_t)size + 1);
    Text letters = text_in(kept, (size_t)size + 1);
    for (Bytes rest = {folded, (size_t)size}; rest.size > 0;) {
        uint32_t character = utf8_take(&rest);
        if (is_significant(character))
            text_add_character(&letters, character);
    }
    free(folded);
    return kept;
}

static bool begins_with(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0;
}

static int by_spelling(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A word that begins with another adds nothing. Without those, one search finds any match. */
static void sort_words(BlockedWords *words)
{
    qsort(words->words, words->count, sizeof *words->words, by_spelling);
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        if (kept > 0 && begins_with(words->words[i], words->words[kept - 1]))
            free(words->words[i]);
        else
            words->words[kept++] = words->words[i];
    }
    words->count = kept;
}

static Bytes take_line(Bytes *rest)
{
    Bytes line = {rest->data, 0};
    while (line.size < rest->size && line.data[line.size] != '\n' && line.data[line.size] != '\r')
        line.size++;
    size_t used = line.size + (line.size < rest->size);
    used += used < rest->size && line.data[line.size] == '\r' && line.data[used] == '\n';
    *rest = (Bytes){rest->data + used, rest->size - used};
    return line;
}

static bool is_comment(Bytes line)
{
    uint32_t first = ' ';
    while (line.size > 0 && (first == ' ' || first == '\t' || first == 0xfeff))
        first = utf8_take(&line);
    return first == '#';
}

/* Says what is wrong with the line, or returns NULL. */
static const char *add_line(BlockedWords *words, Bytes line)
{
    if (!utf8_valid(line) || memchr(line.data, '\0', line.size) != NULL)
        return " is not UTF-8; save the file with that encoding";
    if (is_comment(line))
        return NULL;
    char *word = fold(line);
    if (word[0] == '\0') {
        free(word);
        return NULL;
    }
    words->words[words->count++] = word;
    return NULL;
}

bool blocked_words_parse(BlockedWords *words, Bytes text, Text *problem)
{
    *words = (BlockedWords){.words = allocate((text.size / 2 + 1) * sizeof *words->words)};
    for (int64_t number = 1; text.size > 0; number++) {
        const char *fault = add_line(words, take_line(&text));
        if (fault != NULL) {
            text_add(problem, "line ");
            text_add_integer(problem, number);
            text_add(problem, fault);
            blocked_words_free(words);
            return false;
        }
    }
    sort_words(words);
    return true;
}

bool blocked_words_load(BlockedWords *words, const char *path, Text *problem)
{
    *words = (BlockedWords){0};
    uint8_t *data = allocate(MAX_BLOCKED_WORDS_BYTES + 1);
    FILE *file = fopen(path, "rbe");
    size_t size = file != NULL ? fread(data, 1, MAX_BLOCKED_WORDS_BYTES + 1, file) : 0;
    bool loaded = false;
    if (file == NULL || ferror(file))
        text_add(problem, strerror(errno));
    else if (size > MAX_BLOCKED_WORDS_BYTES)
        text_add(problem, "it is larger than 1 MiB");
    else
        loaded = blocked_words_parse(words, (Bytes){data, size}, problem);
    if (file != NULL)
        fclose(file);
    free(data);
    return loaded;
}

void blocked_words_free(BlockedWords *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->words[i]);
    free(words->words);
    *words = (BlockedWords){0};
}

static int by_beginning(const void *text, const void *word)
{
    const char *spelling = *(char *const *)word;
    return strncmp(text, spelling, strlen(spelling));
}

bool blocked_words_match(const BlockedWords *words, const char *text)
{
    if (words->count == 0)
        return false;
    char *folded = fold(bytes_of_string(text));
    bool found = false;
    for (const char *rest = folded; *rest != '\0' && !found; rest++)
        found =
            bsearch(rest, words->words, words->count, sizeof *words->words, by_beginning) != NULL;
    free(folded);
    return found;
}
