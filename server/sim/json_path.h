/* A place in a JSON document, such as state.balls[2].x, and what is wrong there. */
#pragma once

#include <stdbool.h>

/* Each step lives on the stack of the function that took it. NULL is the whole document. */
typedef struct JsonPath {
    const struct JsonPath *parent;
    const char *key; /* NULL for an element of an array */
    int index;
} JsonPath;

typedef struct JsonProblem {
    char message[512];
} JsonProblem;

/* Formats the problem as "PATH: ...". Returns false, so that a parser can return the result. */
__attribute__((format(printf, 3, 4))) bool json_fail(JsonProblem *problem, const JsonPath *path,
                                                     const char *format, ...);
