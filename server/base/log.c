#include "server/base/log.h"

#include "server/base/clock.h"
#include "server/base/log_line.h"

#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

const char *const LOG_LEVEL_NAMES[] = {"error", "warn", "info", "debug", NULL};
const char *const LOG_FORMAT_NAMES[] = {"text", "json", NULL};

enum {
    MAX_KINDS = 256,
    MESSAGE_SIZE = 1024,
};

typedef struct Pace {
    double burst, interval_ms;
} Pace;

typedef struct Allowance {
    const void *kind;
    double full_at_ms; /* when the whole burst is available again */
    uint64_t dropped;  /* since the last line that was written */
} Allowance;

static struct {
    pthread_mutex_t lock;
    LogLevel level;
    bool is_json;
    Allowance allowances[MAX_KINDS];
    uint64_t dropped;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER, .level = LOG_LEVEL_INFO};

void log_set_level(LogLevel level)
{
    state.level = level;
}

void log_set_format(LogFormat format)
{
    state.is_json = format == LOG_FORMAT_JSON;
}

uint64_t log_dropped_lines(void)
{
    pthread_mutex_lock(&state.lock);
    uint64_t dropped = state.dropped;
    pthread_mutex_unlock(&state.lock);
    return dropped;
}

/* The first allowance is for the kind NULL. If the table is full, new kinds share the last. */
static Allowance *find_allowance(const void *kind)
{
    Allowance *allowance = state.allowances;
    if (kind == NULL)
        return allowance;
    do
        allowance++;
    while (allowance->kind != NULL && allowance->kind != kind &&
           allowance < &state.allowances[MAX_KINDS - 1]);
    allowance->kind = kind;
    return allowance;
}

static bool spend(Allowance *allowance, Pace pace, double now_ms)
{
    if (allowance->full_at_ms < now_ms)
        allowance->full_at_ms = now_ms;
    if (allowance->full_at_ms - now_ms > (pace.burst - 1) * pace.interval_ms)
        return false;
    allowance->full_at_ms += pace.interval_ms;
    return true;
}

/* A pipe that nobody reads must not stop the game. */
static bool would_block(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 0;
}

static void log_entry(LogEntry entry, const void *kind, Pace pace)
{
    pthread_mutex_lock(&state.lock);
    Allowance *allowance = find_allowance(kind);
    bool written = false;
    if ((kind == NULL || spend(allowance, pace, clock_ms())) && !would_block()) {
        char line[LOG_LINE_SIZE];
        entry.dropped = allowance->dropped;
        written = write(STDERR_FILENO, line, log_line_write(&entry, state.is_json, line)) > 0;
    }
    allowance->dropped = written ? 0 : allowance->dropped + 1;
    state.dropped += !written;
    pthread_mutex_unlock(&state.lock);
}

__attribute__((format(printf, 3, 0))) static void
log_arguments(LogLevel level, const void *kind, const char *format, va_list arguments)
{
    if (level > state.level)
        return;
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    log_entry((LogEntry){.level = LOG_LEVEL_NAMES[level], .message = message}, kind,
              (Pace){LOG_BURST, LOG_INTERVAL_MS});
}

static void log_facts(const char *event, const void *kind, cJSON *facts)
{
    LogEntry entry = {.level = LOG_LEVEL_NAMES[LOG_LEVEL_INFO], .message = event, .facts = facts};
    if (state.level >= LOG_LEVEL_INFO)
        log_entry(entry, kind, (Pace){LOG_EVENT_BURST, LOG_EVENT_INTERVAL_MS});
    cJSON_Delete(facts);
}

void log_event(const char *event, cJSON *facts)
{
    log_facts(event, event, facts);
}

void log_audit(const char *event, cJSON *facts)
{
    log_facts(event, NULL, facts);
}

#define LOG_ARGUMENTS(level, kind, format)             \
    do {                                               \
        va_list arguments;                             \
        va_start(arguments, format);                   \
        log_arguments(level, kind, format, arguments); \
        va_end(arguments);                             \
    } while (false)

void log_error(const char *format, ...)
{
    LOG_ARGUMENTS(LOG_LEVEL_ERROR, format, format);
}

void log_warn(const char *format, ...)
{
    LOG_ARGUMENTS(LOG_LEVEL_WARN, format, format);
}

void log_info(const char *format, ...)
{
    LOG_ARGUMENTS(LOG_LEVEL_INFO, format, format);
}

void log_debug(const char *format, ...)
{
    LOG_ARGUMENTS(LOG_LEVEL_DEBUG, NULL, format);
}

void log_kind(LogLevel level, const void *kind, const char *format, ...)
{
    LOG_ARGUMENTS(level, kind, format);
}
