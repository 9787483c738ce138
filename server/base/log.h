/*
 * The log: one line on stderr for each event, from any thread.
 *
 *     log_warn("cannot save room %s: %s", name, cause);
 *
 * Users' text may be passed as it is, since the whole line is escaped. Each format string has its
 * own rate limit, so a flood of one event neither fills the disk nor hides the others. A line that
 * would block is dropped. The next line of its kind says how many were left out.
 */
#pragma once

#include <cJSON.h>
#include <stdint.h>

typedef enum LogLevel {
    LOG_LEVEL_ERROR,
    LOG_LEVEL_WARN,
    LOG_LEVEL_INFO,
    LOG_LEVEL_DEBUG,
} LogLevel;

/* Indexed by LogLevel; ends in NULL. */
extern const char *const LOG_LEVEL_NAMES[];

typedef enum LogFormat {
    LOG_FORMAT_TEXT,
    LOG_FORMAT_JSON,
} LogFormat;

/* Indexed by LogFormat; ends in NULL. */
extern const char *const LOG_FORMAT_NAMES[];

enum {
    LOG_BURST = 20,          /* lines of one kind at once */
    LOG_INTERVAL_MS = 10000, /* and then one in this time */
    /* The same for log_event. A full server opens or restores this many rooms at once. */
    LOG_EVENT_BURST = 4096,
    LOG_EVENT_INTERVAL_MS = 50,
};

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

void log_set_level(LogLevel level);
void log_set_format(LogFormat format);

PRINTF_LIKE(1) void log_error(const char *format, ...);
PRINTF_LIKE(1) void log_warn(const char *format, ...);
PRINTF_LIKE(1) void log_info(const char *format, ...);
/* Has no rate limit, because whoever turns this level on wants every line. */
PRINTF_LIKE(1) void log_debug(const char *format, ...);

/* For a format string that covers several kinds of event. Each `kind` has its own rate limit. It
 * may be any address that stays valid, and NULL has no limit. */
PRINTF_LIKE(3) void log_kind(LogLevel level, const void *kind, const char *format, ...);

/* Logs a structured event at level info. `event` is a string literal. `facts` is an object of
 * strings, numbers and booleans, and this function deletes it. */
void log_event(const char *event, cJSON *facts);
/* The same with no rate limit, for events that clients cannot cause. */
void log_audit(const char *event, cJSON *facts);

/* How many lines have been left out since the start. */
uint64_t log_dropped_lines(void);
