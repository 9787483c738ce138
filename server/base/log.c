#include "server/base/log.h"

#include "common/text.h"
#include "server/base/clock.h"

#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

const char *const LOG_LEVEL_NAMES[] = {"error", "warn", "info", "debug", NULL};

enum {
    MAX_KINDS = 256,
    MESSAGE_SIZE = 1024,
    LINE_SIZE = 2048, /* under PIPE_BUF, so the lines of several processes never mix */
    ENDING_SIZE = 64,
};

typedef struct Allowance {
    const void *kind;
    double full_at_ms; /* when the whole burst is available again */
    uint64_t dropped;  /* since the last line that was written */
} Allowance;

static struct {
    pthread_mutex_t lock;
    LogLevel level;
    Allowance allowances[MAX_KINDS];
    uint64_t dropped;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER, .level = LOG_LEVEL_INFO};

void log_set_level(LogLevel level)
{
    state.level = level;
}

uint64_t log_dropped_lines(void)
{
    pthread_mutex_lock(&state.lock);
    uint64_t dropped = state.dropped;
    pthread_mutex_unlock(&state.lock);
    return dropped;
}

/* The first allowance is that of NULL. Kinds that find the table full share the last. */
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

static bool spend(Allowance *allowance, double now_ms)
{
    if (allowance->full_at_ms < now_ms)
        allowance->full_at_ms = now_ms;
    if (allowance->full_at_ms - now_ms > (LOG_BURST - 1.0) * LOG_INTERVAL_MS)
        return false;
    allowance->full_at_ms += LOG_INTERVAL_MS;
    return true;
}

/* A pipe that nobody reads must not stop the game. */
static bool would_block(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 0;
}

/* Whether a character could end the line, command a terminal or reorder what is shown. */
static bool is_unsafe(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) || character == 0x61c ||
           character == 0x200e || character == 0x200f ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void add_escaped(Text *line, const char *message)
{
    for (Bytes rest = bytes_of_string(message); rest.size > 0 && !line->cut;) {
        uint8_t first = rest.data[0];
        uint32_t character = utf8_take(&rest);
        char escape[16];
        if (character == UTF8_INVALID || (character < 0x80 && is_unsafe(character))) {
            snprintf(escape, sizeof escape, "\\x%02x", first);
            text_add(line, escape);
        } else if (is_unsafe(character)) {
            snprintf(escape, sizeof escape, "\\u%04x", character);
            text_add(line, escape);
        } else {
            text_add_character(line, character);
        }
    }
}

static void add_time(Text *line)
{
    struct timespec now;
    struct tm parts;
    char stamp[48];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(stamp + length, sizeof stamp - length, ".%03ldZ ", now.tv_nsec / 1000000);
    text_add(line, stamp);
}

static bool write_line(LogLevel level, const char *message, uint64_t dropped)
{
    char buffer[LINE_SIZE];
    Text line = text_in(buffer, sizeof buffer - ENDING_SIZE);
    add_time(&line);
    text_add(&line, LOG_LEVEL_NAMES[level]);
    text_add(&line, " ");
    add_escaped(&line, message);

    Text ending = text_in(buffer + line.length, ENDING_SIZE);
    if (dropped > 0) {
        text_add(&ending, " (and ");
        text_add_integer(&ending, (int64_t)dropped);
        text_add(&ending, " more like it)");
    }
    text_add(&ending, "\n");
    return write(STDERR_FILENO, buffer, line.length + ending.length) > 0;
}

__attribute__((format(printf, 3, 0))) static void
log_arguments(LogLevel level, const void *kind, const char *format, va_list arguments)
{
    if (level > state.level)
        return;
    pthread_mutex_lock(&state.lock);
    Allowance *allowance = find_allowance(kind);
    bool written = false;
    if ((kind == NULL || spend(allowance, clock_ms())) && !would_block()) {
        char message[MESSAGE_SIZE];
        vsnprintf(message, sizeof message, format, arguments);
        written = write_line(level, message, allowance->dropped);
    }
    allowance->dropped = written ? 0 : allowance->dropped + 1;
    state.dropped += !written;
    pthread_mutex_unlock(&state.lock);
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
