#include "server/commands/file_command.h"

#include "common/memory.h"
#include "common/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_WRONG_CALL = 2,
};

static int wrong_call(const FileCommand *command, const char *cause, const char *argument)
{
    (void)fprintf(stderr, "carom %s: %s%s. Usage: carom %s %s\n", command->name, cause, argument,
                  command->name, command->arguments);
    return EXIT_WRONG_CALL;
}

static bool is_switch(const FileCommand *command, const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(command->switches) && command->switches[i] != NULL; i++) {
        if (strcmp(argument, command->switches[i]) == 0)
            return true;
    }
    return false;
}

/* What follows the value flag in an argument: "" or "=NAME". NULL for any other argument. */
static const char *after_value_flag(const FileCommand *command, const char *argument)
{
    size_t length = command->value_flag != NULL ? strlen(command->value_flag) : 0;
    if (length == 0 || strncmp(argument, command->value_flag, length) != 0)
        return NULL;
    return argument[length] == '\0' || argument[length] == '=' ? argument + length : NULL;
}

/* Moves `at` on if the name is an argument of its own. False, with a message, for a wrong call. */
static bool take_value(const FileCommand *command, const char *rest, char **argv, int *at)
{
    const char *value = rest[0] == '=' ? rest + 1 : argv[++*at];
    if (value == NULL || value[0] == '\0' || value[0] == '-') {
        wrong_call(command, "a file's name must follow ", command->value_flag);
        return false;
    }
    if (*command->value != NULL) {
        wrong_call(command, "one at a time, so leave out ", value);
        return false;
    }
    *command->value = value;
    return true;
}

static int show_help(const FileCommand *command)
{
    command->print_help();
    return ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int show_version(void)
{
    return puts("carom " CAROM_VERSION) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int file_command_run(const FileCommand *command, int argc, char **argv)
{
    const char *path = NULL;
    const char *chosen = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return show_help(command);
        if (strcmp(argv[i], "--version") == 0)
            return show_version();
        const char *rest = after_value_flag(command, argv[i]);
        if (rest != NULL) {
            if (!take_value(command, rest, argv, &i))
                return EXIT_WRONG_CALL;
            continue;
        }
        if (is_switch(command, argv[i]) && (chosen == NULL || strcmp(chosen, argv[i]) == 0))
            chosen = argv[i];
        else if (is_switch(command, argv[i]))
            return wrong_call(command, "one switch at a time, so leave out ", argv[i]);
        else if (argv[i][0] == '-')
            return wrong_call(command, "unknown flag ", argv[i]);
        else if (path != NULL)
            return wrong_call(command, "one at a time, so leave out ", argv[i]);
        else
            path = argv[i];
    }
    bool needs_none = chosen != NULL && command->without_file != NULL &&
                      strcmp(chosen, command->without_file) == 0;
    return path != NULL || needs_none ? command->run(path, chosen)
                                      : wrong_call(command, command->no_file, "");
}
