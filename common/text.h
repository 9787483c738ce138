/*
 * Builds a string in a buffer of fixed size, without printf:
 *
 *     char label[32];
 *     Text text = TEXT_IN(label);
 *     text_add(&text, "+");
 *     text_add_integer(&text, points);
 *
 * The buffer always ends in NUL. What does not fit is cut between characters, and sets `cut`.
 */
#pragma once

#include "common/memory.h"

typedef struct Text {
    char *data;
    size_t capacity, length;
    bool cut;
} Text;

#define TEXT_IN(array) text_in(array, sizeof(array))

Text text_in(char *buffer, size_t capacity);
void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, Bytes bytes);
void text_add_integer(Text *text, int64_t value);
void text_add_character(Text *text, uint32_t code_point);

/* Copies as much of `string` as fits. */
void text_copy(char *buffer, size_t capacity, const char *string);

#define UTF8_INVALID UINT32_MAX

/* Takes one character off the front of `rest`, which is not empty; or one byte, if it is invalid.
 */
uint32_t utf8_take(Bytes *rest);
bool utf8_valid(Bytes bytes);
/* In characters. */
size_t utf8_length(Bytes bytes);
