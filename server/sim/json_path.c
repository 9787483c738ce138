#include "server/sim/json_path.h"

#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>

static void add_path(Text *text, const JsonPath *path)
{
    if (path->parent != NULL)
        add_path(text, path->parent);
    if (path->key != NULL) {
        text_add(text, path->parent != NULL ? "." : "");
        text_add(text, path->key);
    } else {
        text_add(text, "[");
        text_add_integer(text, path->index);
        text_add(text, "]");
    }
}

bool json_fail(JsonProblem *problem, const JsonPath *path, const char *format, ...)
{
    char cause[sizeof problem->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    Text text = TEXT_IN(problem->message);
    if (path != NULL) {
        add_path(&text, path);
        text_add(&text, ": ");
    }
    text_add(&text, cause);
    /* Keys come from the file, so they must not put control characters on the terminal. */
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.data[i] < ' ')
            text.data[i] = '?';
    }
    return false;
}
