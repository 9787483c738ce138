/*
 * Reads a struct from the command line and the environment, by a table. The flag --max-rooms is
 * also the variable CAROM_MAX_ROOMS, and the command line wins. The same table prints the help.
 */
#pragma once

#include "common/memory.h"

#include <stdio.h>

enum {
    MAX_FLAG_ITEMS = 64,
    FLAG_PROBLEM_SIZE = 512,
};

typedef struct FlagList {
    size_t count;
    char *items[MAX_FLAG_ITEMS];
} FlagList;

/* The comment on each kind gives the type of the member that it is read into. */
typedef enum FlagKind {
    FLAG_HEADING, /* none: a title in the help */
    FLAG_TEXT,    /* char *, NULL if left out */
    FLAG_PATHS,   /* FlagList; the flag may be repeated */
    FLAG_WORDS,   /* FlagList; may be repeated, and is split at commas and blanks */
    FLAG_NUMBER,  /* uint32_t */
    FLAG_SECONDS, /* double, in milliseconds */
    FLAG_CHOICE,  /* uint32_t, an index into `choices` */
} FlagKind;

/* A table of flags ends with an entry that has no name. */
typedef struct Flag {
    const char *name; /* without the dashes */
    const char *value_name;
    FlagKind kind;
    size_t offset;
    const char *help;

    double least, most;         /* of a number, or of seconds */
    const char *const *choices; /* ends in NULL */
    /* For an invalid text or list item, returns what was expected. Otherwise returns NULL. May be
     * NULL. */
    const char *(*check)(const char *value);
    bool secret; /* its value never appears in a message */
} Flag;

typedef struct FlagProblem {
    char message[FLAG_PROBLEM_SIZE];
} FlagProblem;

/* `values` holds the defaults, in which texts are NULL and lists are empty. `arguments` and
 * `environment` each end in NULL. Call flags_free whether it succeeds or not. */
bool flags_read(const Flag *flags, void *values, char *const *arguments, char *const *environment,
                FlagProblem *problem);
void flags_free(const Flag *flags, void *values);

/* Whether NAME=VALUE looks like one of ours, but belongs to no flag. */
bool flags_is_stray_variable(const Flag *flags, const char *entry);

void flags_print_help(const Flag *flags, const void *defaults, FILE *file);
