/* The parts of an http or https address. */
#pragma once

#include "common/memory.h"

typedef struct Url {
    bool secure;
    char host[256];   /* in lower case; IPv6 keeps its brackets */
    uint16_t port;    /* the scheme's own, if none is written */
    const char *path; /* all that follows the port, within the text that was read */
} Url;

/* False for another scheme, a user name, blanks, and bytes that are not printable ASCII. */
bool url_read(const char *text, Url *url);
/* Reads what follows the "//", such as a Host header. */
bool url_read_authority(const char *text, bool secure, Url *url);

bool url_same_origin(const Url *a, const Url *b);
