/* Everything that a host can set. A new flag is a member here and a row in settings.c. */
#pragma once

#include "server/base/limits.h"
#include "server/net/options.h"

/* A text that was left out is NULL. */
typedef struct Settings {
    NetworkOptions network;
    uint32_t log_level;  /* a LogLevel */
    uint32_t log_format; /* a LogFormat */
    char *admin_token, *blocked_words;

    char *data; /* after settings_choose_folder, NULL unless there is a database on disk */
    uint32_t max_replays, max_replay_mib, max_parties, max_party_mib, max_results, keep_days;
    FlagList level_folders;

    char *redis;
    double lease_ms;

    Limits limits;
} Settings;

/* Call settings_free whether it succeeds or not. The two arrays each end in NULL. */
bool settings_read(Settings *settings, char *const *arguments, char *const *environment,
                   FlagProblem *problem);
void settings_free(Settings *settings);

/* Gives `data` its default, and takes "none" out of it. */
bool settings_choose_folder(Settings *settings, FlagProblem *problem);

/* Logs each CAROM_* variable that is no flag, for it is probably a misspelt one. */
void settings_warn_of_strays(char *const *environment);
void settings_print_help(FILE *file);
