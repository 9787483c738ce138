#include "server/levels/level_reader.h"

#include "server/levels/level_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct LevelGrid {
    Keyword keyword;
    const char *heading, *next_heading;
    const char *holds;
    /* A lookup table by symbol, because startup reads a million symbols. */
    int16_t meanings[UINT8_MAX + 1];
} LevelGrid;

typedef struct LevelReader {
    const char *path;
    LevelProblem *problem;
    bool lenient;
    LevelProblem first_lapse;
    LevelLines lines;
    LevelGrid bricks, bonuses;
} LevelReader;

static void describe_grids(LevelReader *reader)
{
    reader->bricks = (LevelGrid){KEYWORD_BRICKS, "Bricks:", "Bonus:", "brick", {0}};
    reader->bonuses = (LevelGrid){KEYWORD_BONUS, "Bonus:", "Level:", "bonus", {0}};
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        uint8_t symbol = byte == ' ' ? '.' : (uint8_t)byte;
        reader->bricks.meanings[byte] = (int16_t)brick_kind_of_symbol(symbol);
        reader->bonuses.meanings[byte] = (int16_t)bonus_of_symbol(symbol);
    }
}

/* Line 0 is the whole file. Returns false, for the caller to pass on. */
__attribute__((format(printf, 3, 4))) static bool refuse(const LevelReader *reader, unsigned line,
                                                         const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char *message = reader->problem->message;
    if (line == 0)
        (void)snprintf(message, LEVEL_PROBLEM_SIZE, "%.700s: %s", reader->path, cause);
    else
        (void)snprintf(message, LEVEL_PROBLEM_SIZE, "%.700s:%u: %s", reader->path, line, cause);
    return false;
}

/* Call it after `refuse`, for a mistake that LBreakout2 itself tolerates. */
static bool forgive(LevelReader *reader)
{
    if (reader->first_lapse.message[0] == '\0')
        reader->first_lapse = *reader->problem;
    return reader->lenient;
}

static bool take_keyword(LevelReader *reader, Keyword keyword, const char *heading)
{
    LevelLines *lines = &reader->lines;
    if (lines->keyword == KEYWORD_END)
        return refuse(reader, lines->number, "the file ends where \"%s\" should follow", heading);
    if (lines->keyword != keyword) {
        char found[32];
        level_lines_decode(lines->line, found, sizeof found);
        refuse(reader, lines->number, "expected \"%s\", but found \"%s\"", heading, found);
        bool is_numbered = keyword == KEYWORD_LEVEL && lines->keyword == KEYWORD_NUMBERED_LEVEL;
        if (!is_numbered || !forgive(reader))
            return false;
    }
    level_lines_advance(lines);
    return true;
}

/* The lines up to the next keyword. */
typedef struct Section {
    unsigned lines, filled;
} Section;

static Section measure_section(LevelLines lines, bool of_names)
{
    Section section = {0};
    for (; lines.keyword == KEYWORD_NONE || (of_names && lines.keyword == KEYWORD_NUMBERED_LEVEL);
         level_lines_advance(&lines)) {
        section.lines++;
        section.filled += lines.line.size > 0;
    }
    return section;
}

static void skip_blank_lines(LevelLines *lines)
{
    while (lines->keyword == KEYWORD_NONE && lines->line.size == 0)
        level_lines_advance(lines);
}

/* A blank line stands for an empty name or row, unless the section is complete without any. */
static bool blanks_are_spacing(const LevelReader *reader, unsigned lines_needed)
{
    Section section = measure_section(reader->lines, lines_needed != LEVEL_ROWS);
    return section.lines > lines_needed && section.filled == lines_needed;
}

static void read_credits(LevelReader *reader, Level *level)
{
    LevelLines *lines = &reader->lines;
    bool spaced = blanks_are_spacing(reader, 2);
    char *texts[] = {level->author, level->name};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (spaced)
            skip_blank_lines(lines);
        if (lines->keyword != KEYWORD_NONE && lines->keyword != KEYWORD_VERSION &&
            lines->keyword != KEYWORD_NUMBERED_LEVEL)
            break;
        level_lines_decode(lines->line, texts[i], LEVEL_TEXT_SIZE);
        level_lines_advance(lines);
    }
    skip_blank_lines(lines);
}

static bool read_row(LevelReader *reader, const LevelGrid *grid, uint8_t cells[LEVEL_COLUMNS])
{
    Bytes line = reader->lines.line;
    for (size_t column = 0; column < line.size && column < LEVEL_COLUMNS; column++) {
        uint8_t symbol = line.data[column];
        int meaning = grid->meanings[symbol];
        if (meaning >= 0) {
            cells[column] = (uint8_t)meaning;
        } else if (symbol > ' ' && symbol <= '~') {
            refuse(reader, reader->lines.number, "unknown %s '%c' in column %zu", grid->holds,
                   symbol, column + 1);
        } else {
            refuse(reader, reader->lines.number,
                   "unknown %s in column %zu: %s (byte 0x%02x); an empty cell is '.'", grid->holds,
                   column + 1, symbol == '\t' ? "a tab" : "not plain ASCII", symbol);
        }
        if (meaning < 0 && !forgive(reader))
            return false;
    }
    return true;
}

static bool read_grid(LevelReader *reader, const LevelGrid *grid, uint8_t cells[LEVEL_CELLS])
{
    LevelLines *lines = &reader->lines;
    unsigned heading_line = lines->number;
    if (!take_keyword(reader, grid->keyword, grid->heading))
        return false;

    bool spaced = blanks_are_spacing(reader, LEVEL_ROWS);
    for (size_t row = 0; row < LEVEL_ROWS; row++) {
        if (spaced)
            skip_blank_lines(lines);
        if (lines->keyword != KEYWORD_NONE)
            return refuse(reader, lines->number,
                          "a row is missing: \"%s\" on line %u has %zu of its %d rows",
                          grid->heading, heading_line, row, LEVEL_ROWS);
        if (!read_row(reader, grid, &cells[row * LEVEL_COLUMNS]))
            return false;
        level_lines_advance(lines);
    }

    skip_blank_lines(lines);
    if (lines->keyword != KEYWORD_NONE)
        return true;
    char found[32];
    level_lines_decode(lines->line, found, sizeof found);
    refuse(reader, lines->number,
           "expected \"%s\" after the %d rows of \"%s\" on line %u, but found \"%s\"",
           grid->next_heading, LEVEL_ROWS, grid->heading, heading_line, found);
    if (grid->keyword != KEYWORD_BONUS || !forgive(reader))
        return false;
    while (lines->keyword != KEYWORD_LEVEL && lines->keyword != KEYWORD_NUMBERED_LEVEL &&
           lines->keyword != KEYWORD_END)
        level_lines_advance(lines);
    return true;
}

static bool read_level(LevelReader *reader, Level *level)
{
    *level = (Level){0};
    if (!take_keyword(reader, KEYWORD_LEVEL, "Level:"))
        return false;
    read_credits(reader, level);
    if (!read_grid(reader, &reader->bricks, level->bricks) ||
        !read_grid(reader, &reader->bonuses, level->bonuses))
        return false;
    for (size_t cell = 0; cell < LEVEL_CELLS; cell++) {
        if (level->bricks[cell] == BRICK_NONE)
            level->bonuses[cell] = BONUS_NONE;
    }
    return true;
}

/* False at the end of the file. */
static bool find_level(LevelLines *lines)
{
    for (skip_blank_lines(lines); lines->keyword == KEYWORD_VERSION; skip_blank_lines(lines))
        level_lines_advance(lines);
    return lines->keyword != KEYWORD_END;
}

static bool read_levels(LevelReader *reader, FILE *content)
{
    if (!find_level(&reader->lines))
        return refuse(reader, 0, "it holds no levels");
    (void)fputs(LEVEL_SET_HEADER, content);

    while (find_level(&reader->lines)) {
        Level level;
        if (!read_level(reader, &level))
            return false;
        uint8_t buffer[MAX_PACKED_LEVEL];
        Bytes packed = level_pack(&level, buffer);
        (void)fwrite(packed.data, 1, packed.size, content);
    }
    return true;
}

static bool check_size(const LevelReader *reader, size_t size)
{
    return size <= MAX_LEVEL_FILE_SIZE ||
           refuse(reader, 0, "it has %zu bytes, and a level set may have at most %d MiB", size,
                  MAX_LEVEL_FILE_SIZE >> 20);
}

static bool check_encoding(const LevelReader *reader, Bytes text)
{
    return text.size == 0 || memchr(text.data, '\0', text.size) == NULL ||
           refuse(reader, 0, "it is UTF-16, or not text at all; save it as UTF-8");
}

Bytes level_reader_read_text(Bytes text, const char *path, bool lenient, LevelProblem *problem)
{
    LevelReader reader = {.path = path, .problem = problem, .lenient = lenient};
    if (!check_size(&reader, text.size) || !check_encoding(&reader, text))
        return (Bytes){0};
    reader.lines = level_lines_open(text);
    describe_grids(&reader);

    char *data = NULL;
    size_t size = 0;
    FILE *content = open_memstream(&data, &size);
    if (content == NULL) {
        refuse(&reader, 0, "%s", strerror(errno));
        return (Bytes){0};
    }
    bool read = read_levels(&reader, content);
    bool stored = !ferror(content);
    if (fclose(content) != 0 || !stored)
        read = refuse(&reader, 0, "%s", strerror(ENOMEM));
    if (!read) {
        free(data);
        return (Bytes){0};
    }
    *problem = reader.first_lapse;
    return (Bytes){(const uint8_t *)data, size};
}

/* Leaves it to the caller to free `text`. */
static bool load(const LevelReader *reader, int file, Bytes *text)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return refuse(reader, 0, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return refuse(reader, 0, "it is %s, and a level set is one ordinary file",
                      S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    size_t size = (size_t)status.st_size;
    if (!check_size(reader, size))
        return false;

    uint8_t *data = malloc(size + 1);
    if (data == NULL)
        return refuse(reader, 0, "%s", strerror(ENOMEM));
    *text = (Bytes){data, 0};
    ssize_t count = 0;
    while (text->size < size && (count = read(file, data + text->size, size - text->size)) > 0)
        text->size += (size_t)count;
    return count >= 0 || refuse(reader, 0, "%s", strerror(errno));
}

Bytes level_reader_load(const char *path, LevelProblem *problem)
{
    LevelReader reader = {.path = path, .problem = problem};
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    Bytes text = {0};
    bool loaded = load(&reader, file, &text) && check_encoding(&reader, text);
    if (file >= 0)
        close(file);
    if (loaded)
        return text;
    level_reader_free(text);
    return (Bytes){0};
}

Bytes level_reader_read_file(const char *path, bool lenient, LevelProblem *problem)
{
    Bytes text = level_reader_load(path, problem);
    Bytes content = text.data != NULL ? level_reader_read_text(text, path, lenient, problem) : text;
    level_reader_free(text);
    return content;
}

void level_reader_free(Bytes content)
{
    free((void *)content.data);
}
