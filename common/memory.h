/* Bytes and strings for code that builds without a C library. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Read-only bytes that someone else owns. */
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline void memory_copy(void *to, const void *from, size_t size)
{
    __builtin_memcpy(to, from, size);
}

static inline void memory_move(void *to, const void *from, size_t size)
{
    __builtin_memmove(to, from, size);
}

static inline void memory_clear(void *memory, size_t size)
{
    __builtin_memset(memory, 0, size);
}

static inline bool memory_equal(const void *a, const void *b, size_t size)
{
    return __builtin_memcmp(a, b, size) == 0;
}

static inline size_t string_length(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0')
        length++;
    return length;
}

static inline bool string_equal(const char *a, const char *b)
{
    for (; *a != '\0' && *a == *b; a++)
        b++;
    return *a == *b;
}

static inline Bytes bytes_of_string(const char *text)
{
    return (Bytes){(const uint8_t *)text, string_length(text)};
}

/* Closes the gap that one element leaves in an array, keeping the order of the rest. */
#define ARRAY_REMOVE(array, count, index) \
    memory_move(&(array)[index], &(array)[(index) + 1], (--(count) - (index)) * sizeof((array)[0]))

/* Opens a gap for one element. The caller has checked that there is room, and fills the gap. */
#define ARRAY_INSERT(array, count, index) \
    memory_move(&(array)[(index) + 1], &(array)[index], ((count)++ - (index)) * sizeof((array)[0]))
