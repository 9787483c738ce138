#include "server/levels/level_lines.h"

#include "common/text.h"

#include <string.h>
#include <strings.h>

static Bytes skip(Bytes bytes, size_t count)
{
    return (Bytes){bytes.data + count, bytes.size - count};
}

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

static Bytes trim_front(Bytes bytes)
{
    while (bytes.size > 0 && is_blank(bytes.data[0]))
        bytes = skip(bytes, 1);
    return bytes;
}

static inline bool take_prefix(Bytes *bytes, const char *prefix)
{
    size_t size = strlen(prefix);
    if (bytes->size < size || memcmp(bytes->data, prefix, size) != 0)
        return false;
    *bytes = skip(*bytes, size);
    return true;
}

static Keyword keyword_of(Bytes line)
{
    static const char *const WORDS[] = {
        [KEYWORD_VERSION] = "version",
        [KEYWORD_LEVEL] = "level",
        [KEYWORD_BRICKS] = "bricks",
        [KEYWORD_BONUS] = "bonus",
    };
    /* Most lines are rows, and no row has a colon. */
    if (line.size == 0 || memchr(line.data, ':', line.size) == NULL)
        return KEYWORD_NONE;
    for (Keyword keyword = KEYWORD_VERSION; keyword <= KEYWORD_BONUS; keyword++) {
        Bytes rest = trim_front(line);
        size_t size = strlen(WORDS[keyword]);
        if (rest.size < size || strncasecmp((const char *)rest.data, WORDS[keyword], size) != 0)
            continue;
        rest = trim_front(skip(rest, size));
        if (!take_prefix(&rest, ":"))
            continue;
        if (rest.size == 0 || keyword == KEYWORD_VERSION)
            return keyword;
        if (keyword == KEYWORD_LEVEL)
            return KEYWORD_NUMBERED_LEVEL;
    }
    return KEYWORD_NONE;
}

void level_lines_advance(LevelLines *lines)
{
    Bytes rest = lines->rest;
    if (rest.size == 0) {
        lines->line = rest;
        lines->keyword = KEYWORD_END;
        return;
    }
    size_t size = 0;
    while (size < rest.size && rest.data[size] != '\n' && rest.data[size] != '\r')
        size++;
    lines->rest = skip(rest, size);
    if (!take_prefix(&lines->rest, "\r\n") && lines->rest.size > 0)
        lines->rest = skip(lines->rest, 1);

    while (size > 0 && is_blank(rest.data[size - 1]))
        size--;
    lines->line = (Bytes){rest.data, size};
    /* A file made by concatenating sets may have a byte order mark at the start of each. */
    take_prefix(&lines->line, "\xef\xbb\xbf");
    lines->keyword = keyword_of(lines->line);
    lines->number++;
}

LevelLines level_lines_open(Bytes text)
{
    LevelLines lines = {.rest = text};
    level_lines_advance(&lines);
    return lines;
}

/* Control characters could drive a terminal, and direction marks could reorder nearby text. */
static bool is_printable(uint32_t character)
{
    return character >= ' ' && (character < 0x7f || character > 0x9f) &&
           (character < 0x2028 || character > 0x202e) && (character < 0x2066 || character > 0x2069);
}

void level_lines_decode(Bytes line, char *text, size_t capacity)
{
    Text decoded = text_in(text, capacity);
    bool is_utf8 = utf8_valid(line);
    for (line = trim_front(line); line.size > 0 && !decoded.cut;) {
        uint32_t character = line.data[0];
        if (is_utf8)
            character = utf8_take(&line);
        else
            line = skip(line, 1);
        if (character == '\t')
            character = ' ';
        if (is_printable(character))
            text_add_character(&decoded, character);
    }
}
