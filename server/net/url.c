#include "server/net/url.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

/* 0 if the text does not begin with a host. */
static size_t host_length(const char *text)
{
    size_t length = 0;
    if (text[0] == '[') {
        length = 1 + strspn(text + 1, DIGITS "abcdefABCDEF:.");
        return length > 2 && text[length] == ']' ? length + 1 : 0;
    }
    while (isalnum((unsigned char)text[length]) || text[length] == '-' || text[length] == '.' ||
           text[length] == '_')
        length++;
    return length;
}

static bool is_path(const char *text)
{
    for (const char *letter = text; *letter != '\0'; letter++) {
        if (!isgraph((unsigned char)*letter))
            return false;
    }
    return text[0] == '\0' || text[0] == '/';
}

bool url_read_authority(const char *text, bool secure, Url *url)
{
    size_t length = host_length(text);
    if (length == 0 || length >= sizeof url->host)
        return false;
    *url = (Url){.secure = secure, .port = secure ? 443 : 80, .path = text + length};
    for (size_t i = 0; i < length; i++)
        url->host[i] = (char)tolower((unsigned char)text[i]);

    if (url->path[0] == ':') {
        const char *digits = url->path + 1;
        unsigned long port = isdigit((unsigned char)digits[0]) ? strtoul(digits, NULL, 10) : 0;
        if (port < 1 || port > UINT16_MAX)
            return false;
        url->port = (uint16_t)port;
        url->path = digits + strspn(digits, DIGITS);
    }
    return is_path(url->path);
}

bool url_read(const char *text, Url *url)
{
    if (strncasecmp(text, "https://", 8) == 0)
        return url_read_authority(text + 8, true, url);
    return strncasecmp(text, "http://", 7) == 0 && url_read_authority(text + 7, false, url);
}

bool url_same_origin(const Url *a, const Url *b)
{
    return a->secure == b->secure && a->port == b->port && string_equal(a->host, b->host);
}
