#include "clients/native/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/text.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum {
    MAX_TYPED = 2048
};

static bool consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static void fold_capitals(char *text)
{
    for (; *text != '\0'; text++)
        *text = (char)tolower((unsigned char)*text);
}

/* Ends `text` at the first `separator`, and returns what came after it. */
static char *split_at(char *text, char separator)
{
    char *found = strchr(text, separator);
    if (!found)
        return text + strlen(text);
    *found = '\0';
    return found + 1;
}

/* Mail, chat and word processors put spaces, quotes and invisible marks around a link. */
static bool is_wrapping(uint32_t character)
{
    static const uint32_t MARKS[] = {'"', '\'', '<', '>', 0xa0, 0xab, 0xbb, 0xfeff};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (character == MARKS[i])
            return true;
    return character <= ' ' || (character >= 0x2000 && character <= 0x202f);
}

static char *unwrap(char *text)
{
    char *start = NULL, *end = text;
    for (Bytes rest = bytes_of_string(text); rest.size > 0;) {
        char *at = (char *)rest.data;
        if (!is_wrapping(utf8_take(&rest))) {
            start = start ? start : at;
            end = (char *)rest.data;
        }
    }
    *end = '\0';
    return start ? start : end;
}

/* %00 stays as it is, so that it cannot cut a name short. */
static void decode_percents(char *text)
{
    char *out = text;
    while (*text != '\0') {
        bool escape = text[0] == '%' && isxdigit((unsigned char)text[1]) &&
                      isxdigit((unsigned char)text[2]) && strncmp(text, "%00", 3) != 0;
        if (escape)
            *out++ = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
        else
            *out++ = *text;
        text += escape ? 3 : 1;
    }
    *out = '\0';
}

bool is_room_name(const char *name)
{
    return *name != '\0' && strlen(name) < ROOM_NAME_SIZE && consists_of(name, LETTERS DIGITS "-");
}

static const char *read_room(WebAddress *address, char *name)
{
    decode_percents(name);
    fold_capitals(name);
    if (*name != '\0' && !is_room_name(name))
        return "A room's name is 1 to 32 of a-z, 0-9 and the hyphen.";
    text_copy(address->room, sizeof address->room, name);
    return NULL;
}

static const char *read_replay(WebAddress *address, const char *id)
{
    bool valid = strlen(id) < sizeof address->replay;
    for (const char *at = id; *at != '\0'; at++)
        valid = valid && (isalnum((unsigned char)*at) || *at == '-' || *at == '_');
    if (!valid)
        return "That is not the id of a replay.";
    text_copy(address->replay, sizeof address->replay, id);
    return NULL;
}

static const char *read_scheme(WebAddress *address, char **rest)
{
    char *end = strstr(*rest, "://");
    if (!end)
        return NULL;
    *end = '\0';
    address->secure = strcasecmp(*rest, "https") == 0 || strcasecmp(*rest, "wss") == 0;
    if (!address->secure && strcasecmp(*rest, "http") != 0 && strcasecmp(*rest, "ws") != 0)
        return "A link begins with http://, https://, ws:// or wss://.";
    *rest = end + strlen("://");
    return NULL;
}

static uint16_t default_port(const WebAddress *address)
{
    return address->secure ? 443 : 80;
}

static const char *read_port(WebAddress *address, const char *digits)
{
    long port = *digits == '\0' ? default_port(address) : strtol(digits, NULL, 10);
    if (!consists_of(digits, DIGITS) || port < 1 || port > UINT16_MAX)
        return "A port is a number from 1 to 65535.";
    address->port = (uint16_t)port;
    return NULL;
}

static const char *read_authority(WebAddress *address, char *host)
{
    if (strchr(host, '@'))
        return "A link to Carom holds no user name or password.";
    fold_capitals(host);
    const char *port;
    if (*host == '[') {
        bool closed = strchr(host, ']') != NULL;
        port = split_at(++host, ']');
        if (!closed || inet_pton(AF_INET6, host, &(struct in6_addr){0}) != 1 ||
            (*port != '\0' && *port++ != ':'))
            return "An IPv6 address is written like [::1]:8080.";
    } else {
        port = split_at(host, ':');
        if (strchr(port, ':'))
            return "An IPv6 address is written like [::1]:8080.";
        if (*host == '\0')
            return "The link names no server.";
        if (strlen(host) >= sizeof address->host || !consists_of(host, LETTERS DIGITS ".-_"))
            return "A server's name holds only a-z, 0-9, dots and hyphens.";
    }
    text_copy(address->host, sizeof address->host, host);
    return read_port(address, port);
}

/* Takes the last segment off a path that has no slash at its end. */
static char *pop_segment(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash)
        return NULL;
    *slash = '\0';
    return slash + 1;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* What remains of the path without the page's own name, or the socket's, is the prefix. */
static const char *read_path(WebAddress *address, const char *after_slash)
{
    for (const char *at = after_slash; *at != '\0'; at++)
        if (!isgraph((unsigned char)*at))
            return "A link holds no spaces or accents. Copy it from the browser's address bar.";
    if (strlen(after_slash) + 2 >= sizeof address->prefix)
        return "The link's path is too long.";

    char *path = address->prefix;
    snprintf(path, sizeof address->prefix, "/%s", after_slash);
    while (ends_with(path, "/"))
        pop_segment(path);

    const char *problem = NULL;
    char *last = pop_segment(path);
    if (last && ends_with(path, "/ws")) {
        problem = read_room(address, last);
        pop_segment(path);
    } else if (last && strcmp(last, "index.html") != 0) {
        last[-1] = '/';
    }
    memcpy(path + strlen(path), "/", sizeof "/");
    return problem;
}

static const char *read_query(WebAddress *address, char *query)
{
    const char *problem = NULL;
    while (*query != '\0' && !problem) {
        char *key = query;
        query = split_at(key, '&');
        char *value = split_at(key, '=');
        if (strcmp(key, "room") == 0)
            problem = read_room(address, value);
        else if (strcmp(key, "replay") == 0)
            problem = read_replay(address, value);
        else if (strcmp(key, "watch") == 0)
            address->watch = true;
    }
    return problem;
}

const char *address_parse(WebAddress *address, const char *typed)
{
    char copy[MAX_TYPED];
    if (strlen(typed) >= sizeof copy)
        return "The link is too long.";
    text_copy(copy, sizeof copy, typed);

    char *rest = unwrap(copy);
    if (strpbrk(rest, "\r\n"))
        return "A link is one line.";
    split_at(rest, '#');
    char *query = split_at(rest, '?');

    WebAddress parsed = {0};
    const char *problem = read_scheme(&parsed, &rest);
    char *path = split_at(rest, '/');
    if (!problem)
        problem = read_authority(&parsed, rest);
    if (!problem)
        problem = read_path(&parsed, path);
    if (!problem)
        problem = read_query(&parsed, query);
    if (!problem)
        *address = parsed;
    return problem;
}

bool address_is_loopback(const WebAddress *address)
{
    const char *host = address->host;
    return strcmp(host, "localhost") == 0 || strcmp(host, "::1") == 0 ||
           (strncmp(host, "127.", 4) == 0 && consists_of(host, DIGITS "."));
}

static void add_authority(Text *text, const WebAddress *address)
{
    bool bracketed = strchr(address->host, ':') != NULL;
    text_add(text, bracketed ? "[" : "");
    text_add(text, address->host);
    text_add(text, bracketed ? "]" : "");
    if (address->port != default_port(address)) {
        text_add(text, ":");
        text_add_integer(text, address->port);
    }
}

static void add_lobby(Text *text, const WebAddress *address)
{
    text_add(text, address->secure ? "https://" : "http://");
    add_authority(text, address);
    text_add(text, address->prefix);
}

UrlText address_authority(const WebAddress *address)
{
    UrlText url;
    Text text = TEXT_IN(url.text);
    add_authority(&text, address);
    return url;
}

UrlText address_lobby(const WebAddress *address)
{
    UrlText url;
    Text text = TEXT_IN(url.text);
    add_lobby(&text, address);
    return url;
}

UrlText address_invitation(const WebAddress *address)
{
    UrlText url;
    Text text = TEXT_IN(url.text);
    add_lobby(&text, address);
    text_add(&text, "?room=");
    text_add(&text, address->room);
    return url;
}
