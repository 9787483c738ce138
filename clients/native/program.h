/* What the native programs have in common as commands: their messages and exit codes. */
#pragma once

#include <getopt.h>

enum {
    EXIT_WRONG_CALL = 2
};

/* Prints "PROGRAM: ..." as a line of stderr. */
__attribute__((format(printf, 1, 2))) void program_log(const char *format, ...);
/* The same, with a pointer to --help; then exits. */
__attribute__((format(printf, 1, 2), noreturn)) void program_refuse(const char *format, ...);

/* Exits if an allocation has failed. */
__attribute__((returns_nonnull)) void *must_have(void *memory);

typedef struct Program {
    const char *name;
    const char *usage;
    const struct option *flags; /* ends in zeroes; it includes PROGRAM_FLAGS */
} Program;

#define PROGRAM_FLAGS                     \
    {"help", no_argument, NULL, 'h'},     \
    {                                     \
        "version", no_argument, NULL, 'V' \
    }

/* Like getopt_long, but it deals with --help, --version and mistakes. Call it first of all. */
int program_next_flag(const Program *program, int argc, char **argv);
/* The one argument that is no flag, or NULL. Call it after the last flag. */
const char *program_operand(int argc, char **argv);
/* The value of the flag that was just read. */
double program_number(const char *flag, double low, double high);
int program_integer(const char *flag, int low, int high);
