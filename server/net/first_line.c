#include "server/net/first_line.h"

#include "proto/url/url.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_LINE = 4096,
};

static bool is_stray(const char *sign)
{
    return sign[0] == '%' && !(isxdigit((uint8_t)sign[1]) && isxdigit((uint8_t)sign[2]));
}

size_t first_line_mend(Bytes request, Buffer *mended)
{
    char line[MAX_LINE];
    size_t size = request.size < sizeof line ? request.size : sizeof line - 1;
    memory_copy(line, request.data, size);
    line[size] = '\0';
    size_t method = strcspn(line, " \r\n");
    if (line[method] != ' ')
        return 0;
    char *target = line + method + 1, *end = target + strcspn(target, " \r\n");
    if (*end != ' ')
        return 0;
    *end = '\0';

    Url url;
    const char *path =
        target[0] != '/' && url_parse(target, "", &url) == URL_OK && url.scheme[0] != '\0'
            ? url.path
            : target;
    bool is_wrong = path != target;
    for (const char *letter = path; *letter != '\0'; letter++)
        is_wrong |= is_stray(letter);
    if (!is_wrong)
        return 0;

    buffer_add(mended, (Bytes){request.data, method + 1});
    buffer_add(mended, bytes_of_string(path != target && path[0] != '/' ? "/" : ""));
    for (const char *letter = path; *letter != '\0'; letter++)
        buffer_add(mended,
                   is_stray(letter) ? bytes_of_string("%25") : (Bytes){(const uint8_t *)letter, 1});
    return (size_t)(end - line);
}
