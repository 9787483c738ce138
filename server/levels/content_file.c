#include "server/levels/content_file.h"

#include "server/base/buffer.h"
#include "server/levels/level_lines.h"

#include <stdio.h>

/* Trailing whitespace on a line or in the file is invisible in an editor, so it is removed. */
static Bytes plain_text(Bytes file)
{
    Buffer text = {0};
    size_t size = 0;
    for (LevelLines lines = level_lines_open(file); lines.keyword != KEYWORD_END;
         level_lines_advance(&lines)) {
        buffer_add(&text, lines.line);
        buffer_add(&text, bytes_of_string("\n"));
        size = lines.line.size > 0 ? text.size : size;
    }
    text.size = size;
    buffer_add(&text, (Bytes){(const uint8_t *)"", 1});
    return (Bytes){text.data, size};
}

Bytes content_file_read(const ContentKind *kind, const char *path, LevelProblem *problem)
{
    Bytes file = level_reader_load(path, problem);
    if (file.data == NULL)
        return file;
    Bytes text = plain_text(file);
    level_reader_free(file);
    const char *fault = text.size == 0        ? "it is empty"
                        : kind->check != NULL ? kind->check(text)
                                              : NULL;
    if (fault == NULL)
        return text;
    (void)snprintf(problem->message, sizeof problem->message, "%.700s: %.300s", path, fault);
    level_reader_free(text);
    return (Bytes){0};
}
