/* The command line of a subcommand that takes one file and one switch: carom NAME [SWITCH] FILE. */
#pragma once

#include <stdbool.h>

typedef struct FileCommand {
    const char *name, *switch_name;
    const char *no_file; /* what to tell whoever names none */
    void (*print_help)(void);
    /* Returns the exit status. */
    int (*run)(const char *path, bool switched);
} FileCommand;

/* `argv[0]` is the subcommand's name. Returns the exit status, which is 2 for a wrong call. */
int file_command_run(const FileCommand *command, int argc, char **argv);
