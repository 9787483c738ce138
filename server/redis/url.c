#include "server/redis/url.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SCHEME "redis://"
#define DEFAULT_PORT 6379

static const char *unescape(const char *from, const char *end, char *to, size_t capacity)
{
    size_t length = 0;
    for (; from < end; from++) {
        char character = *from;
        if (character == '%') {
            if (end - from < 3 || !isxdigit((uint8_t)from[1]) || !isxdigit((uint8_t)from[2]))
                return "has a % that two hex digits do not follow; write a % itself as %25";
            character = (char)strtoul((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        }
        if (character == '\0')
            return "has %00 in its user or password";
        if (length + 1 == capacity)
            return "has too long a user or password";
        to[length++] = character;
    }
    return NULL;
}

/* Without a colon it is all password, as redis-cli reads it. */
static const char *read_credentials(const char *text, const char *end, RedisUrl *url)
{
    const char *colon = memchr(text, ':', (size_t)(end - text));
    if (colon == NULL)
        return unescape(text, end, url->password, sizeof url->password);
    const char *problem = unescape(text, colon, url->user, sizeof url->user);
    return problem ? problem : unescape(colon + 1, end, url->password, sizeof url->password);
}

static bool take_host(const char **rest, RedisUrl *url)
{
    bool bracketed = **rest == '[';
    const char *start = *rest + bracketed;
    size_t length = 0;
    while (isalnum((uint8_t)start[length]) ||
           (start[length] != '\0' && strchr(bracketed ? ":." : "-._", start[length]) != NULL))
        length++;
    if (length == 0 || length >= sizeof url->host || (bracketed && start[length] != ']'))
        return false;
    memcpy(url->host, start, length);
    *rest = start + length + bracketed;
    return true;
}

static bool take_number(const char **rest, uint32_t max, uint32_t *number)
{
    if (!isdigit((uint8_t)(*rest)[0]))
        return false;
    char *end;
    unsigned long value = strtoul(*rest, &end, 10);
    *rest = end;
    *number = (uint32_t)value;
    return value <= max;
}

const char *redis_url_read(const char *text, RedisUrl *url)
{
    *url = (RedisUrl){0};
    if (strncasecmp(text, "rediss://", strlen("rediss://")) == 0)
        return "asks for TLS, which Carom does not speak to Redis; use redis:// through a tunnel";
    if (strncasecmp(text, SCHEME, strlen(SCHEME)) != 0)
        return "must look like redis://[user:password@]host[:port][/database]";
    const char *rest = text + strlen(SCHEME);

    /* The last @, so that a password with an unescaped one is not taken for a host and logged. */
    const char *at = strrchr(rest, '@');
    if (at != NULL) {
        const char *problem = read_credentials(rest, at, url);
        if (problem != NULL)
            return problem;
        rest = at + 1;
    }
    if (!take_host(&rest, url))
        return "names no host; an IPv6 address goes in square brackets";

    uint32_t port = DEFAULT_PORT;
    if (*rest == ':') {
        rest++;
        if (!take_number(&rest, UINT16_MAX, &port) || port == 0)
            return "has a port that is not a number from 1 to 65535";
    }
    url->port = (uint16_t)port;
    if (*rest == '/') {
        rest++;
        if (*rest != '\0' && !take_number(&rest, INT32_MAX, &url->database))
            return "has a database that is not a number";
    }
    if (*rest != '\0')
        return "has more after its host, port and database";

    bool ipv6 = strchr(url->host, ':') != NULL;
    snprintf(url->label, sizeof url->label, "%s%s%s:%u", ipv6 ? "[" : "", url->host,
             ipv6 ? "]" : "", url->port);
    return NULL;
}
