/*
 * JSON without a C library or an allocator, on top of jsmn. A value that is missing or of the
 * wrong type reads as nothing, so a caller needs no checks between steps:
 *
 *     double early = json_as_number(json_member(json_member(root, "input"), "early"), -9, 9, 0);
 */
#pragma once

#include "common/text.h"

#define JSMN_HEADER
#define JSMN_STRICT
#include <jsmn.h>
#undef JSMN_HEADER

enum {
    MAX_JSON_TOKENS = 1024,
};

typedef struct JsonDocument {
    Bytes text;
    int count;
    jsmntok_t tokens[MAX_JSON_TOKENS];
} JsonDocument;

typedef struct Json {
    const JsonDocument *document; /* NULL for nothing */
    int token;
} Json;

Json json_parse(JsonDocument *document, Bytes text);
Json json_member(Json object, const char *key);
Json json_element(Json array, int index);

bool json_is_true(Json value);
/* Compares without decoding escapes, which is enough for keys and codes. */
bool json_is_string(Json value, const char *string);
/* `otherwise` unless it is a number from `min` to `max`. */
double json_as_number(Json value, double min, double max, double otherwise);
/* Always gives valid UTF-8, without control characters. */
void json_as_string(Json value, char *buffer, size_t capacity);
/* An object as it was written. */
Bytes json_object_text(Json object);

/* Writes `string` in quotes. */
void json_add_string(Text *text, const char *string);
