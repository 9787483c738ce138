#include "server/settings.h"

#include "proto/protocol.h"
#include "proto/url/url.h"
#include "server/base/allocate.h"
#include "server/base/log.h"
#include "server/net/address.h"
#include "server/redis/url.h"
#include "server/storage/data_folder.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static Settings default_settings(void)
{
    return (Settings){
        .network.port = 8080,
        .log_level = LOG_LEVEL_INFO,
        .max_replays = 1000,
        .max_replay_mib = 256,
        .max_parties = 100000,
        .max_party_mib = 128,
        .lease_ms = 1500,
        .limits = DEFAULT_LIMITS,
        .network.max_message_bytes = 4096,
        .network.max_backlog_bytes = 65536,
        .network.max_connections = 20000,
        .network.max_connections_per_address = 2048,
        .network.request_timeout_ms = 10000,
    };
}

static const char *check_host(const char *value)
{
    Address address;
    return address_read_host(value, &address) ? NULL : "an IP address, such as 0.0.0.0 or ::";
}

static const char *check_public_url(const char *value)
{
    Url url;
    if (url_read(value, &url) && strpbrk(url.path, "?#") == NULL)
        return NULL;
    return "the address of the lobby, such as https://example.org/carom/";
}

static const char *check_origin(const char *value)
{
    Url url;
    if (string_equal(value, "*") || (url_read(value, &url) && strlen(url.path) <= 1))
        return NULL;
    return "a site without a path, such as https://example.org, or *";
}

static const char *check_proxy(const char *value)
{
    Subnet subnet;
    return subnet_read(value, &subnet) ? NULL : "an IP address or a range, such as 10.0.0.0/8";
}

static const char *check_redis(const char *value)
{
    RedisUrl url;
    static char expected[256];
    const char *fault = redis_url_read(value, &url);
    if (fault == NULL)
        return NULL;
    snprintf(expected, sizeof expected, "the URL of a Redis server (this one %s)", fault);
    return expected;
}

/* It must survive a header. */
static const char *check_admin_token(const char *value)
{
    size_t length = 0;
    while (value[length] > ' ' && value[length] <= '~')
        length++;
    bool sound = value[length] == '\0' && length >= 1 && length <= 256;
    return sound ? NULL : "1 to 256 ASCII letters, digits or signs, with no space";
}

#define HEADING(title)                        \
    {                                         \
        .name = (title), .kind = FLAG_HEADING \
    }
#define FLAG(flag, value, flag_kind, member, ...)                   \
    {                                                               \
        .name = (flag), .value_name = (value), .kind = (flag_kind), \
        .offset = offsetof(Settings, member), .help = __VA_ARGS__   \
    }
#define NUMBER(flag, member, low, high, text) \
    FLAG(flag, "N", FLAG_NUMBER, member, text, .least = (low), .most = (high))
#define SECONDS(flag, member, low, high, text) \
    FLAG(flag, "SECONDS", FLAG_SECONDS, member, text, .least = (low), .most = (high))

enum {
    NO_PORT = UINT16_MAX + 1,
    MILLION = 1000 * 1000,
    DAY_SECONDS = 24 * 60 * 60,
};

static const Flag FLAGS[] = {
    HEADING("Network"),
    FLAG("host", "ADDRESS", FLAG_TEXT, network.host,
         "0.0.0.0 or :: lets others in (" DEFAULT_HOST ")", .check = check_host),
    NUMBER("port", network.port, 0, UINT16_MAX, "0 picks a free one; else PORT counts"),
    FLAG("public-url", "URL", FLAG_TEXT, network.public_url, "the base of invite links",
         .check = check_public_url),
    FLAG("tls-cert", "FILE", FLAG_TEXT, network.tls_cert,
         "serve https with this PEM certificate chain"),
    FLAG("tls-key", "FILE", FLAG_TEXT, network.tls_key, "and this PEM private key"),
    FLAG("allow-origin", "SITE,...", FLAG_WORDS, network.allowed_origins,
         "other sites that may connect, and frame the page", .check = check_origin),
    FLAG("trusted-proxy", "RANGE,...", FLAG_WORDS, network.trusted_proxies,
         "whose X-Forwarded-* headers count", .check = check_proxy),
    FLAG("log-level", "LEVEL", FLAG_CHOICE, log_level, "error, warn, info or debug",
         .choices = LOG_LEVEL_NAMES),
    FLAG("log-format", "FORMAT", FLAG_CHOICE, log_format, "text or json",
         .choices = LOG_FORMAT_NAMES),

    HEADING("Keeping order"),
    FLAG("admin-token", "TOKEN", FLAG_TEXT, admin_token, "serve /admin to whoever gives this",
         .check = check_admin_token, .secret = true),
    FLAG("blocked-words", "FILE", FLAG_TEXT, blocked_words,
         "one a line, kept out of names and titles"),

    HEADING("Games"),
    FLAG("data", "DIR", FLAG_TEXT, data,
         "where games and results are kept, or none (in ~/.local/state)"),
    NUMBER("max-replays", max_replays, 0, 100 * MILLION,
           "replays kept; whoever has most gives way"),
    NUMBER("max-replay-mib", max_replay_mib, 0, MILLION, "MiB of replays kept, likewise"),
    NUMBER("max-parties", max_parties, 0, MILLION, "parties whose results are kept, likewise"),
    NUMBER("max-party-mib", max_party_mib, 0, MILLION, "MiB of parties' results kept, likewise"),
    NUMBER("max-results", max_results, 0, 100000, "results kept on each board; 0 keeps all"),
    NUMBER("keep-days", keep_days, 0, 36500, "then results and replays go; 0 keeps them"),
    FLAG("levels", "DIR", FLAG_PATHS, level_folders, "more level sets; may be repeated"),
    SECONDS("seat-grace", limits.seat_grace_ms, 0, DAY_SECONDS, "a dropped player's seat is kept"),
    SECONDS("idle-timeout", limits.idle_timeout_ms, 1, 254, "then a full room's player gives way"),

    HEADING("Cluster"),
    FLAG("redis", "URL", FLAG_TEXT, redis, "join a cluster at redis://[:PASSWORD@]HOST[:PORT][/DB]",
         .check = check_redis, .secret = true),
    SECONDS("lease", lease_ms, 1, 60, "then a silent process's rooms move"),

    HEADING("Limits"),
    NUMBER("max-connections", network.max_connections, 1, 10 * MILLION, "WebSockets in all"),
    NUMBER("max-connections-per-address", network.max_connections_per_address, 1, 10 * MILLION,
           "loopback is exempt"),
    NUMBER("max-rooms", limits.rooms, 1, MILLION, "rooms in all"),
    NUMBER("max-rooms-per-address", limits.rooms_per_address, 1, MILLION, "loopback is exempt"),
    NUMBER("max-message", network.max_message_bytes, 128, 65536, "bytes in a client's message"),
    NUMBER("max-message-rate", limits.message_rate, 1, MILLION, "a second, from one client"),
    NUMBER("max-message-burst", limits.message_burst, 1, MILLION, "at once, from one client"),
    NUMBER("max-input-lead", limits.input_lead_ticks, 1, 3600, "ticks that an input may be ahead"),
    NUMBER("forgive", limits.forgive_ms, 0, MAX_FORGIVE_MS,
           "ms late that an input still counts; 0 is off"),
    NUMBER("forgive-in-contests", limits.contest_forgive_ms, 0, MAX_FORGIVE_MS,
           "the same, where that is less"),
    NUMBER("forgive-budget", limits.forgive_budget_ms, 0, 1000,
           "ms of lateness a second, for one player"),
    NUMBER("max-name", limits.name_characters, 1, MAX_NAME_CHARACTERS, "characters in a name"),
    NUMBER("max-backlog", network.max_backlog_bytes, 1024, 100 * MILLION,
           "bytes queued for a slow reader"),
    SECONDS("request-timeout", network.request_timeout_ms, 0.1, 3600,
            "to send a whole HTTP request"),
    SECONDS("join-timeout", limits.join_timeout_ms, 0.1, 3600, "to join, once connected"),
    SECONDS("silence-timeout", limits.silence_timeout_ms, 0.1, 3600,
            "with no sign of life, or no reading"),
    {0},
};

/* Kubernetes describes each Service in variables, which for one called carom look like ours. */
static bool describes_a_service(const char *entry)
{
    static const char *const PATTERNS[] = {
        "CAROM_PORT=[tus]*p://*", "CAROM_*_PORT=[tus]*p://*", "CAROM_*PORT_[0-9]*_[TUS]*P*=*",
        "CAROM_*SERVICE_HOST=*",  "CAROM_*SERVICE_PORT*=*",
    };
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        if (fnmatch(PATTERNS[i], entry, 0) == 0)
            return true;
    }
    return false;
}

static bool read_flags(Settings *settings, char *const *arguments, char *const *environment,
                       FlagProblem *problem)
{
    size_t total = 0, kept = 0;
    while (environment[total] != NULL)
        total++;
    char **ours = allocate((total + 1) * sizeof *ours);
    for (size_t i = 0; i < total; i++) {
        if (!describes_a_service(environment[i]))
            ours[kept++] = environment[i];
    }
    bool valid = flags_read(FLAGS, settings, arguments, ours, problem);
    free((void *)ours);
    return valid;
}

/* Hosting platforms say in PORT where they will look for the server. */
static bool read_platform_port(Settings *settings, char *const *environment, FlagProblem *problem)
{
    while (*environment != NULL && strncmp(*environment, "PORT=", strlen("PORT=")) != 0)
        environment++;
    if (*environment == NULL)
        return true;
    char entry[256];
    snprintf(entry, sizeof entry, "CAROM_%s", *environment);
    if (flags_read(FLAGS, settings, (char *[]){NULL}, (char *[]){entry, NULL}, problem))
        return true;
    char *cause = problem->message + strlen("CAROM_");
    memmove(problem->message, cause, strlen(cause) + 1);
    return false;
}

bool settings_read(Settings *settings, char *const *arguments, char *const *environment,
                   FlagProblem *problem)
{
    *settings = default_settings();
    settings->network.port = NO_PORT;
    if (!read_flags(settings, arguments, environment, problem))
        return false;
    if (settings->network.port == NO_PORT) {
        settings->network.port = default_settings().network.port;
        if (!read_platform_port(settings, environment, problem))
            return false;
    }
    if ((settings->network.tls_cert == NULL) != (settings->network.tls_key == NULL)) {
        snprintf(problem->message, FLAG_PROBLEM_SIZE, "--tls-cert and --tls-key need each other");
        return false;
    }
    return true;
}

bool settings_choose_folder(Settings *settings, FlagProblem *problem)
{
    if (string_equal(settings->data != NULL ? settings->data : "", "none")) {
        free(settings->data);
        settings->data = NULL;
        return true;
    }
    /* No link to a port that was picked at random would work after a restart. */
    if (settings->data != NULL || settings->redis != NULL || settings->network.port == 0)
        return true;
    settings->data = data_folder_default(&settings->network);
    if (settings->data == NULL)
        snprintf(problem->message, FLAG_PROBLEM_SIZE,
                 "this user has no home folder for the results. Give --data DIR, or --data none");
    return settings->data != NULL;
}

void settings_free(Settings *settings)
{
    flags_free(FLAGS, settings);
}

void settings_warn_of_strays(char *const *environment)
{
    for (char *const *entry = environment; *entry != NULL; entry++) {
        if (flags_is_stray_variable(FLAGS, *entry) && !describes_a_service(*entry))
            log_warn("ignoring %.*s, which is none of the flags in `carom --help`",
                     (int)strcspn(*entry, "="), *entry);
    }
}

void settings_print_help(FILE *file)
{
    Settings defaults = default_settings();
    flags_print_help(FLAGS, &defaults, file);
}
