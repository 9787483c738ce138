/* The command line of a subcommand that takes one path, and at most one of its switches. */
#pragma once

typedef struct FileCommand {
    const char *name;
    const char *arguments; /* as its usage shows them: "[--json] FILE" */
    const char *switches[2];
    const char *without_file; /* a switch with which the path may be left out, and is NULL */
    const char *no_file;      /* the error message if no path is given */
    const char *value_flag;   /* optional: a flag that takes a file's name */
    const char **value;       /* where that name is put before `run` is called */
    void (*print_help)(void);
    /* `chosen` is the switch that was given, or NULL. Returns the exit status. */
    int (*run)(const char *path, const char *chosen);
} FileCommand;

/* `argv[0]` is the subcommand's name. Returns the exit status, which is 2 for a wrong call. */
int file_command_run(const FileCommand *command, int argc, char **argv);
