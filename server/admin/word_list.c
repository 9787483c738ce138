#include "server/admin/word_list.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"

#define BLANKS " \t"
/* What a spreadsheet writes for empty cells. */
#define PADDING BLANKS ",;|"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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

static char *skip_prefix(char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : line;
}

/* As in "- word", "* word" or "12. word". */
static char *skip_bullet(char *line)
{
    size_t digits = strspn(line, "0123456789");
    char *sign = skip_prefix(line + digits, "•");
    if (sign == line + digits && *sign != '\0' && strchr(digits > 0 ? ".)" : "-*+", *sign) != NULL)
        sign++;
    size_t blanks = strspn(sign, BLANKS);
    return sign > line + digits && blanks > 0 ? sign + blanks : line;
}

/* A # inside a word is part of it. */
static void cut_remark(char *line)
{
    char *end = line;
    while (*end != '\0' && (*end != '#' || (end > line && strchr(PADDING, end[-1]) == NULL)))
        end++;
    while (end > line && strchr(PADDING, end[-1]) != NULL)
        end--;
    *end = '\0';
}

/* What follows one of these may be another entry, a rating, a remark or a part of a pattern, and
 * nothing tells which. */
static bool has_separator(const char *entry)
{
    static const char *const SEPARATORS[] = {",",  ";",   "\t", "|",  ":",  "=",  "(", "[",
                                             "  ", " - ", "/",  "\\", "--", "->", "–", "—",
                                             "，", "、",  "；", "：", "（", "،",  "\""};
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        if (strstr(entry, SEPARATORS[i]) != NULL)
            return true;
    }
    return false;
}

/* Says what is wrong with the line, which it overwrites, or returns NULL. */
static const char *add_line(BlockedWords *words, char *line)
{
    char *entry = skip_prefix(line, BYTE_ORDER_MARK);
    entry = skip_bullet(entry + strspn(entry, PADDING));
    char *closing = entry[0] == '"' ? strchr(entry + 1, '"') : NULL;
    cut_remark(closing != NULL ? closing + 1 : entry);
    bool is_quoted = closing != NULL && closing[1] == '\0';
    if (is_quoted) {
        *closing = '\0';
        entry++;
    }
    size_t before = words->count;
    if (!blocked_words_add(words, bytes_of_string(entry)))
        return " is longer than any name; put each entry on a line of its own";
    if (words->count > before && !is_quoted && has_separator(entry))
        return " seems to hold several entries, columns, a pattern or a remark; put each entry on "
               "a line of its own, a # before a remark, and double quotes around an entry with "
               "such signs";
    return NULL;
}

bool word_list_parse(BlockedWords *words, Bytes text, Text *problem)
{
    *words = (BlockedWords){0};
    for (int64_t number = 1; text.size > 0; number++) {
        Bytes line = take_line(&text);
        char *copy = memcpy(allocate(line.size + 1), line.data, line.size);
        bool is_text = utf8_valid(line) && strlen(copy) == line.size;
        const char *fault =
            is_text ? add_line(words, copy) : " is not UTF-8; save the file with that encoding";
        free(copy);
        if (fault != NULL) {
            text_add(problem, "line ");
            text_add_integer(problem, number);
            text_add(problem, fault);
            blocked_words_free(words);
            return false;
        }
    }
    blocked_words_sort(words);
    return true;
}

bool word_list_load(BlockedWords *words, const char *path, Text *problem)
{
    *words = (BlockedWords){0};
    uint8_t *data = allocate(MAX_WORD_LIST_BYTES + 1);
    FILE *file = fopen(path, "rbe");
    size_t size = file != NULL ? fread(data, 1, MAX_WORD_LIST_BYTES + 1, file) : 0;
    bool loaded = false;
    if (file == NULL || ferror(file))
        text_add(problem, strerror(errno));
    else if (size > MAX_WORD_LIST_BYTES)
        text_add(problem, "it is larger than 1 MiB");
    else
        loaded = word_list_parse(words, (Bytes){data, size}, problem);
    if (file != NULL)
        fclose(file);
    free(data);
    return loaded;
}
