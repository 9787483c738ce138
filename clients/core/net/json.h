/*
 * JSON without a C library or an allocator, on top of jsmn. A value that is missing or of the
 * wrong type reads as nothing, so a caller needs no checks between steps:
 *
 *     double early = json_as_number(json_member(json_member(root, "input"), "early"), -9, 9, 0);
 */
#pragma once

#include "common/text.h"
#include "proto/protocol.h"

#define JSMN_HEADER
#define JSMN_STRICT
#define JSMN_PARENT_LINKS /* without them, a long list takes quadratic time */
#include <jsmn.h>
#undef JSMN_HEADER

enum {
    /* The densest of the server's messages, a list of guests, has over five bytes to a token. */
    MAX_JSON_TOKENS = MAX_SERVER_MESSAGE / 4,
};

/* Too large for a stack. Only the tokens that a text needs are touched. */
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
Json json_first(Json array);
Json json_next(Json parent, Json child);

static inline bool json_exists(Json value)
{
    return value.document != NULL;
}

bool json_is_true(Json value);
/* Compares without decoding escapes, which is enough for keys and codes. */
bool json_is_string(Json value, const char *string);
/* `otherwise` unless it is a number from `min` to `max`. */
double json_as_number(Json value, double min, double max, double otherwise);
/* Always gives valid UTF-8, without control characters. */
void json_as_string(Json value, char *buffer, size_t capacity);
#define JSON_READ_STRING(object, key, array) \
    json_as_string(json_member(object, key), array, sizeof(array))
/* An object as it was written. */
Bytes json_object_text(Json object);

/* Writes `string` in quotes. */
void json_add_string(Text *text, const char *string);
