#include "server/levels/content_file.h"

#include "server/base/buffer.h"
#include "server/base/trap.h"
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

typedef struct ContentCheck {
    const ContentKind *kind;
    Bytes text;
    const char *fault;
} ContentCheck;

static void run_check(void *argument)
{
    ContentCheck *check = argument;
    check->fault = check->kind->check(check->text);
}

Bytes content_file_read(const ContentKind *kind, const char *path, LevelProblem *problem)
{
    Bytes file = level_reader_load(path, problem);
    if (file.data == NULL)
        return file;
    Bytes text = plain_text(file);
    level_reader_free(file);
    ContentCheck check = {kind, text, text.size == 0 ? "it is empty" : NULL};
    const Trapped *trapped = NULL;
    if (text.size > 0 && kind->check != NULL)
        trapped = trap_call(run_check, &check, TRAP_PATIENT_MS);
    const char *fault = trapped != NULL ? trapped->sentence : check.fault;
    if (fault == NULL)
        return text;
    (void)snprintf(problem->message, sizeof problem->message, "%.600s: %s%.300s", path,
                   trapped != NULL ? "the world's check of it has failed: " : "", fault);
    level_reader_free(text);
    return (Bytes){0};
}
