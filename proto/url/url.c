#include "proto/url/url.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uriparser/Uri.h>

static bool copy_folded(const char *first, const char *end, char *to, size_t capacity)
{
    if ((size_t)(end - first) >= capacity)
        return false;
    while (first < end)
        *to++ = (char)tolower((unsigned char)*first++);
    *to = '\0';
    return true;
}

static UrlFault take_host_and_port(const UriUriA *uri, Url *url)
{
    UriTextRangeA host = uri->hostText, port = uri->portText;
    bool is_v6 = uri->hostData.ip6 != NULL;
    if (host.first == host.afterLast)
        return URL_NO_HOST;
    if (!copy_folded(host.first - is_v6, host.afterLast + is_v6, url->host, sizeof url->host) ||
        (!is_v6 && url->host[strspn(url->host, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] != '\0'))
        return URL_BAD_HOST;
    if (port.first == NULL)
        return URL_OK;
    unsigned long number = port.first != port.afterLast ? strtoul(port.first, NULL, 10) : 0;
    url->port = (uint16_t)number;
    return number >= 1 && number <= UINT16_MAX ? URL_OK : URL_BAD_PORT;
}

/* Only the authority is parsed strictly, because browsers and people leave much unescaped after
 * it. */
static UrlFault read_authority(const char *text, Url *url)
{
    size_t length = strcspn(text, "/?#");
    url->path = text + length;
    char reference[sizeof url->host + 64];
    if (memchr(text, '@', length) != NULL)
        return URL_HAS_USER;
    if (snprintf(reference, sizeof reference, "//%.*s", (int)length, text) >= (int)sizeof reference)
        return URL_BAD_HOST;
    UriUriA uri;
    if (uriParseSingleUriA(&uri, reference, NULL) != URI_SUCCESS) {
        const char *colon = strchr(reference, ':');
        if (text[0] == '[' || colon != strrchr(reference, ':'))
            return URL_BAD_IPV6;
        return colon != NULL ? URL_BAD_PORT : URL_BAD_HOST;
    }
    UrlFault fault = take_host_and_port(&uri, url);
    uriFreeUriMembersA(&uri);
    return fault;
}

UrlFault url_parse(const char *text, const char *usual_scheme, Url *url)
{
    *url = (Url){0};
    const char *end = text + strcspn(text, ":/?#");
    bool has_scheme = strncmp(end, "://", 3) == 0;
    copy_folded(has_scheme ? text : usual_scheme, has_scheme ? end : strchr(usual_scheme, '\0'),
                url->scheme, sizeof url->scheme);
    url->secure = string_equal(url->scheme, "https") || string_equal(url->scheme, "wss");
    url->port = url->secure ? 443 : string_equal(url->scheme, "redis") ? 6379 : 80;
    return read_authority(has_scheme ? end + 3 : text, url);
}

static bool is_web_address(const Url *url)
{
    for (const char *letter = url->path; *letter != '\0'; letter++) {
        if (!isgraph((unsigned char)*letter))
            return false;
    }
    return string_equal(url->scheme, url->secure ? "https" : "http") &&
           (url->path[0] == '\0' || url->path[0] == '/');
}

bool url_read(const char *text, Url *url)
{
    return url_parse(text, "", url) == URL_OK && is_web_address(url);
}

bool url_read_authority(const char *text, bool secure, Url *url)
{
    return strstr(text, "://") == NULL &&
           url_parse(text, secure ? "https" : "http", url) == URL_OK && is_web_address(url);
}

bool url_same_origin(const Url *a, const Url *b)
{
    return a->secure == b->secure && a->port == b->port && string_equal(a->host, b->host);
}

void url_bare_host(const Url *url, char *host, size_t capacity)
{
    const char *start = url->host + (url->host[0] == '[');
    snprintf(host, capacity, "%.*s", (int)strcspn(start, "]"), start);
}

bool url_unescape(char *text)
{
    const char *end = uriUnescapeInPlaceA(text);
    return end == strchr(text, '\0');
}
