/* Lines of text, read as the headers of a request and as the server's flags and variables. */
#include <stdlib.h>
#include <string.h>

#include "server/net/first_line.h"
#include "server/net/trust.h"
#include "server/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    HEADER_LINES = 6,
    MAX_LINES = 13,
};

static void check_headers(const Settings *settings, char *const *lines)
{
    Trust trust = trust_of(&settings->network);
    Claims claims = {{{0}}, lines[0], lines[1], lines[2], lines[3], lines[4], lines[5], false};
    address_read("10.0.0.1", &claims.peer);
    trust_identify(&trust, &claims);

    /* Nothing that a stranger says makes it someone else. */
    address_read("192.0.2.1", &claims.peer);
    Requester stranger = trust_identify(&trust, &claims);
    if (!trust_is_proxy(&trust, claims.peer) &&
        (stranger.internal || stranger.local ||
         !memory_equal(&stranger.address, &claims.peer, sizeof claims.peer)))
        abort();
}

static void check_flags(char *const *arguments, char *const *environment, char *const *lines)
{
    Settings settings;
    FlagProblem problem;
    if (settings_read(&settings, arguments, environment, &problem))
        check_headers(&settings, lines);
    else if (problem.message[0] == '\0' || strchr(problem.message, '\n') != NULL)
        abort();
    settings_free(&settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    char *lines[MAX_LINES + 1] = {0};
    for (size_t i = 0; i < MAX_LINES; i++)
        lines[i] = rest != NULL ? strsep(&rest, "\n") : i < HEADER_LINES ? "" : NULL;

    Buffer mended = {0};
    if (first_line_mend((Bytes){data, size}, &mended) > size)
        abort();
    buffer_free(&mended);

    char *none[] = {NULL};
    check_flags((char *[]){"--trusted-proxy", "10.0.0.0/8", NULL}, none, lines);
    check_flags(lines + HEADER_LINES, none, lines);
    check_flags(none, lines + HEADER_LINES, lines);
    free(text);
    return 0;
}
