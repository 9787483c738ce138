#include "clients/native/address.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "proto/url/url.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum {
    MAX_TYPED = 2048
};

static bool consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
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

bool is_room_name(const char *name)
{
    return *name != '\0' && strlen(name) < ROOM_NAME_SIZE && consists_of(name, LETTERS DIGITS "-");
}

static const char *read_room(WebAddress *address, char *name)
{
    bool whole = url_unescape(name);
    for (char *letter = name; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!whole || (*name != '\0' && !is_room_name(name)))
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

static uint16_t default_port(const WebAddress *address)
{
    return address->secure ? 443 : 80;
}

static const char *read_server(WebAddress *address, const char *link, const char **path)
{
    static const char *const PROBLEMS[] = {
        [URL_HAS_USER] = "A link to Carom holds no user name or password.",
        [URL_NO_HOST] = "The link names no server.",
        [URL_BAD_HOST] = "A server's name holds only a-z, 0-9, dots and hyphens.",
        [URL_BAD_IPV6] = "An IPv6 address is written like [::1]:8080.",
        [URL_BAD_PORT] = "A port is a number from 1 to 65535.",
    };
    Url url;
    UrlFault fault = url_parse(link, "http", &url);
    if (!url.secure && !string_equal(url.scheme, "http") && !string_equal(url.scheme, "ws"))
        return "A link begins with http://, https://, ws:// or wss://.";
    address->secure = url.secure;
    address->port = url.port;
    url_bare_host(&url, address->host, sizeof address->host);
    *path = url.path + (url.path[0] == '/');
    return PROBLEMS[fault];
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
    const char *path;
    const char *problem = read_server(&parsed, rest, &path);
    if (!problem)
        problem = read_path(&parsed, path);
    if (!problem)
        problem = read_query(&parsed, query);
    if (!problem)
        *address = parsed;
    return problem;
}

bool address_read_as_short_link(WebAddress *address)
{
    WebAddress shortened = *address;
    pop_segment(shortened.prefix);
    char *name = pop_segment(shortened.prefix);
    if (!name || !*name || read_room(&shortened, name))
        return false;
    memcpy(shortened.prefix + strlen(shortened.prefix), "/", sizeof "/");
    *address = shortened;
    return true;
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
