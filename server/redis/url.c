#include "server/redis/url.h"

#include "proto/url/url.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SCHEME "redis://"

static const char *read_secret(const char *from, const char *end, char *to, size_t capacity)
{
    char text[3 * sizeof(RedisUrl){0}.password];
    bool fits = snprintf(text, sizeof text, "%.*s", (int)(end - from), from) < (int)sizeof text;
    for (const char *sign = text; fits && (sign = strchr(sign, '%')) != NULL; sign++) {
        if (!isxdigit((uint8_t)sign[1]) || !isxdigit((uint8_t)sign[2]))
            return "has a % that two hex digits do not follow; write a % itself as %25";
    }
    if (!url_unescape(text))
        return "has %00 in its user or password";
    fits = fits && snprintf(to, capacity, "%s", text) < (int)capacity;
    return fits ? NULL : "has too long a user or password";
}

/* Without a colon, the whole of it is the password, as in redis-cli. */
static const char *read_credentials(const char *text, const char *end, RedisUrl *url)
{
    const char *colon = memchr(text, ':', (size_t)(end - text));
    const char *problem = colon ? read_secret(text, colon, url->user, sizeof url->user) : NULL;
    return problem
               ? problem
               : read_secret(colon ? colon + 1 : text, end, url->password, sizeof url->password);
}

static const char *read_database(const char *path, RedisUrl *url)
{
    const char *digits = path + (path[0] == '/');
    size_t count = strspn(digits, "0123456789");
    unsigned long number = strtoul(digits, NULL, 10);
    if (digits != path && digits[0] != '\0' && (count == 0 || number > INT32_MAX))
        return "has a database that is not a number";
    url->database = (uint32_t)number;
    return digits[count] == '\0' ? NULL : "has more after its host, port and database";
}

const char *redis_url_read(const char *text, RedisUrl *url)
{
    *url = (RedisUrl){0};
    if (strncasecmp(text, "rediss://", strlen("rediss://")) == 0)
        return "asks for TLS, which Carom does not speak to Redis; use redis:// through a tunnel";
    if (strncasecmp(text, SCHEME, strlen(SCHEME)) != 0)
        return "must look like redis://[user:password@]host[:port][/database]";

    /* The last @, so that a password with an unescaped one is not taken for a host and logged. */
    const char *at = strrchr(text, '@');
    const char *problem = at != NULL ? read_credentials(text + strlen(SCHEME), at, url) : NULL;
    if (problem != NULL)
        return problem;
    Url server;
    UrlFault fault = url_parse(at != NULL ? at + 1 : text, "redis", &server);
    if (fault == URL_BAD_PORT)
        return "has a port that is not a number from 1 to 65535";
    if (fault != URL_OK || !string_equal(server.scheme, "redis"))
        return "names no host; an IPv6 address goes in square brackets";
    url_bare_host(&server, url->host, sizeof url->host);
    url->port = server.port;
    snprintf(url->label, sizeof url->label, "%s:%u", server.host, server.port);
    return read_database(server.path, url);
}
