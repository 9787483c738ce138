#include "server/base/log_line.h"

#include "common/text.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    /* The space that must be free to add one more character, and one more fact. */
    CHARACTER_ROOM = 64,
    FACT_ROOM = 160,
    MAX_FACT_BYTES = 400,
};

typedef enum Quoting {
    QUOTING_NONE,
    QUOTING_TEXT,
    QUOTING_JSON,
} Quoting;

/* Whether a character could end the line, command a terminal or reorder what is shown. */
static bool is_unsafe(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) || character == 0x61c ||
           character == 0x200e || character == 0x200f ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void add_character(Text *line, uint32_t character, uint8_t first_byte, Quoting quoting)
{
    char escape[16] = "";
    if (quoting != QUOTING_JSON &&
        (character == UTF8_INVALID || (character < 0x80 && is_unsafe(character))))
        snprintf(escape, sizeof escape, "\\x%02x", first_byte);
    else if (character == UTF8_INVALID || is_unsafe(character))
        snprintf(escape, sizeof escape, "\\u%04x", character == UTF8_INVALID ? 0xfffd : character);
    else if (quoting != QUOTING_NONE && (character == '"' || character == '\\'))
        snprintf(escape, sizeof escape, "\\%c", first_byte);
    if (escape[0] != '\0')
        text_add(line, escape);
    else
        text_add_character(line, character);
}

static void add_escaped(Text *line, const char *text, Quoting quoting, size_t most)
{
    size_t end = line->length + most;
    text_add(line, quoting != QUOTING_NONE ? "\"" : "");
    Bytes rest = bytes_of_string(text);
    while (rest.size > 0 && line->length < end && line->length + CHARACTER_ROOM < line->capacity) {
        uint8_t first_byte = rest.data[0];
        add_character(line, utf8_take(&rest), first_byte, quoting);
    }
    text_add(line, quoting != QUOTING_NONE ? "\"" : "");
}

static bool is_plain(const char *text)
{
    return text[0] != '\0' &&
           text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-.:")] == '\0';
}

static void add_fact(Text *line, const cJSON *fact, bool is_json)
{
    text_add(line, is_json ? ",\"" : " ");
    text_add(line, fact->string);
    text_add(line, is_json ? "\":" : "=");
    if (cJSON_IsString(fact)) {
        Quoting quoting = is_plain(fact->valuestring) ? QUOTING_NONE : QUOTING_TEXT;
        add_escaped(line, fact->valuestring, is_json ? QUOTING_JSON : quoting, MAX_FACT_BYTES);
    } else {
        char value[64];
        text_add(line, cJSON_PrintPreallocated((cJSON *)fact, value, sizeof value, false) ? value
                                                                                          : "null");
    }
}

static void add_time(Text *line)
{
    struct timespec now;
    struct tm parts;
    char stamp[48];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(stamp + length, sizeof stamp - length, ".%03ldZ", now.tv_nsec / 1000000);
    text_add(line, stamp);
}

size_t log_line_write(const LogEntry *entry, bool is_json, char buffer[LOG_LINE_SIZE])
{
    Text line = text_in(buffer, LOG_LINE_SIZE);
    text_add(&line, is_json ? "{\"time\":\"" : "");
    add_time(&line);
    text_add(&line, is_json ? "\",\"level\":\"" : " ");
    text_add(&line, entry->level);
    text_add(&line, !is_json ? " " : entry->facts != NULL ? "\",\"event\":" : "\",\"message\":");
    add_escaped(&line, entry->message, is_json ? QUOTING_JSON : QUOTING_NONE, LOG_LINE_SIZE);

    const cJSON *fact = entry->facts != NULL ? entry->facts->child : NULL;
    for (; fact != NULL && line.length + FACT_ROOM < line.capacity; fact = fact->next)
        add_fact(&line, fact, is_json);
    if (entry->dropped > 0) {
        text_add(&line, is_json ? ",\"dropped\":" : " (and ");
        text_add_integer(&line, (int64_t)entry->dropped);
        text_add(&line, is_json ? "" : " more like it)");
    }
    text_add(&line, is_json ? "}\n" : "\n");
    return line.length;
}
