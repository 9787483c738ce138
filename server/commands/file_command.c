#include "server/commands/file_command.h"

#include "common/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_WRONG_CALL = 2,
};

static int wrong_call(const FileCommand *command, const char *cause, const char *argument)
{
    (void)fprintf(stderr, "carom %s: %s%s. Usage: carom %s [%s] FILE\n", command->name, cause,
                  argument, command->name, command->switch_name);
    return EXIT_WRONG_CALL;
}

int file_command_run(const FileCommand *command, int argc, char **argv)
{
    const char *path = NULL;
    bool switched = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            command->print_help();
            return ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
        }
        if (strcmp(argv[i], "--version") == 0)
            return puts("carom " CAROM_VERSION) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        if (strcmp(argv[i], command->switch_name) == 0)
            switched = true;
        else if (argv[i][0] == '-')
            return wrong_call(command, "unknown flag ", argv[i]);
        else if (path != NULL)
            return wrong_call(command, "one file at a time, so leave out ", argv[i]);
        else
            path = argv[i];
    }
    return path != NULL ? command->run(path, switched) : wrong_call(command, command->no_file, "");
}
