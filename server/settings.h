/* Everything that a host can set. A new flag is a member here and a row in settings.c. */
#pragma once

#include "server/base/flags.h"
#include "server/hub/limits.h"

#define DEFAULT_HOST "127.0.0.1"

/* A text that was left out is NULL. */
typedef struct Settings {
    char *host;
    uint32_t port;
    char *public_url;
    char *tls_cert, *tls_key;
    FlagList allowed_origins, trusted_proxies;
    uint32_t log_level; /* a LogLevel */

    char *data;
    uint32_t max_replays, max_replay_mib;
    FlagList level_folders;

    char *redis;
    double lease_ms;

    Limits limits;
    uint32_t max_message_bytes, max_backlog_bytes;
    uint32_t max_connections, max_connections_per_address;
    double request_timeout_ms;
} Settings;

/* Call settings_free whether it succeeds or not. The two arrays each end in NULL. */
bool settings_read(Settings *settings, char *const *arguments, char *const *environment,
                   FlagProblem *problem);
void settings_free(Settings *settings);

/* --host, or its default. */
const char *settings_host(const Settings *settings);
/* Logs each CAROM_* variable that is no flag, for it is probably a misspelt one. */
void settings_warn_of_strays(char *const *environment);
void settings_print_help(FILE *file);
