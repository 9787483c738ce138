/* The network options that an operator can set. A text that is not set is NULL. */
#pragma once

#include "server/base/flags.h"

#define DEFAULT_HOST "127.0.0.1"

typedef struct NetworkOptions {
    char *host;
    uint32_t port;
    char *public_url;
    char *tls_cert, *tls_key;
    FlagList allowed_origins, trusted_proxies;
    uint32_t max_message_bytes, max_backlog_bytes;
    uint32_t max_connections, max_connections_per_address;
    double request_timeout_ms;
} NetworkOptions;

static inline const char *network_host(const NetworkOptions *options)
{
    return options->host != NULL ? options->host : DEFAULT_HOST;
}
