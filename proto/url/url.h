/* URL parsing for the server and the native clients, with liburiparser. */
#pragma once

#include "common/memory.h"

typedef struct Url {
    char scheme[8];   /* in lower case; empty if it is longer */
    bool secure;      /* https or wss */
    char host[256];   /* in lower case; IPv6 keeps its brackets */
    uint16_t port;    /* the scheme's own, if none is written */
    const char *path; /* all that follows the port, unchecked, within the text that was read */
} Url;

typedef enum UrlFault {
    URL_OK,
    URL_HAS_USER,
    URL_NO_HOST,
    URL_BAD_HOST,
    URL_BAD_IPV6,
    URL_BAD_PORT,
} UrlFault;

/* Reads [SCHEME://]HOST[:PORT][REST]. The scheme is filled in even if the rest is invalid. */
UrlFault url_parse(const char *text, const char *usual_scheme, Url *url);

/* An http or https address, all in printable ASCII. */
bool url_read(const char *text, Url *url);
/* The same without its scheme, such as a Host header. */
bool url_read_authority(const char *text, bool secure, Url *url);

bool url_same_origin(const Url *a, const Url *b);
/* The host without the brackets of an IPv6 address. */
void url_bare_host(const Url *url, char *host, size_t capacity);
/* Decodes percent-escapes in place, and leaves a stray % alone. False if one stood for NUL. */
bool url_unescape(char *text);
