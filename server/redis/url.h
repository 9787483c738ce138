/* redis://[[user]:password@]host[:port][/database], with percent-escapes in user and password. */
#pragma once

#include <stdint.h>

typedef struct RedisUrl {
    char host[256]; /* an IPv6 address has lost its brackets */
    uint16_t port;
    uint32_t database;
    char user[256], password[512]; /* empty for none */
    char label[272];               /* host and port: all that may be logged */
} RedisUrl;

/* Says what is wrong, never quoting `text`, or returns NULL. */
const char *redis_url_read(const char *text, RedisUrl *url);
