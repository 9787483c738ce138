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
    /* Keys come from the file, and must not put control characters or broken UTF-8 in an answer. */
    unsigned last = utf8_valid(bytes_of_string(text.data)) ? 0xff : 0x7f;
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.data[i] < ' ' || (unsigned char)text.data[i] > last)
            text.data[i] = '?';
    }
    return false;
}
