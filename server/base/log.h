/*
 * The log: one line on stderr for each event, from any thread.
 *
 *     log_warn("cannot save room %s: %s", name, cause);
 *
 * Users' text may be passed as it is, since the whole line is escaped. Each format has an allowance
 * of lines, so a flood of one event neither fills the disk nor hides the others. A line that would
 * block is dropped. The next line of its kind says how many were left out.
 */
#pragma once

#include <stdint.h>

typedef enum LogLevel {
    LOG_LEVEL_ERROR,
    LOG_LEVEL_WARN,
    LOG_LEVEL_INFO,
    LOG_LEVEL_DEBUG,
} LogLevel;

/* Indexed by LogLevel; ends in NULL. */
extern const char *const LOG_LEVEL_NAMES[];

enum {
    LOG_BURST = 20,          /* lines of one kind at once */
    LOG_INTERVAL_MS = 10000, /* and then one in this time */
};

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

void log_set_level(LogLevel level);

PRINTF_LIKE(1) void log_error(const char *format, ...);
PRINTF_LIKE(1) void log_warn(const char *format, ...);
PRINTF_LIKE(1) void log_info(const char *format, ...);
/* Has no allowance: whoever turns this level on wants every line. */
PRINTF_LIKE(1) void log_debug(const char *format, ...);

/* For one format that tells of several kinds of event. Each `kind`, which is any lasting address,
 * has an allowance of its own; NULL has no limit. */
PRINTF_LIKE(3) void log_kind(LogLevel level, const void *kind, const char *format, ...);

/* How many lines have been left out since the start. */
uint64_t log_dropped_lines(void);
