#include "server/commands/backup.h"

#include "server/settings.h"
#include "server/storage/backup.h"

#include <limits.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define USAGE                                                                                 \
    "Usage: carom backup [--data DIR | --port N] FILE\n"                                      \
    "       carom restore [--data DIR | --port N] FILE\n\n"                                   \
    "backup writes a checked copy of the database to a new FILE, also while a server runs.\n" \
    "restore makes FILE the database of a server that is stopped, and keeps the old one.\n"   \
    "They use the folder that a server would, given the same flags and variables.\n"          \
    "FILE may be - for a pipe.\n"

/* Removes and returns the one argument that is neither a flag nor a flag's value. */
static const char *take_file(char **arguments)
{
    while (*arguments != NULL && arguments[0][0] == '-' && arguments[0][1] != '\0')
        arguments += 1 + (strchr(arguments[0], '=') == NULL && arguments[1] != NULL);
    const char *file = *arguments;
    for (; *arguments != NULL; arguments++)
        arguments[0] = arguments[1];
    return file;
}

static int run(char **argv, bool (*work)(Database *database, const char *file))
{
    if (argv[1] != NULL && (string_equal(argv[1], "--help") || string_equal(argv[1], "-h")))
        return fputs(USAGE, stdout) < 0;
    const char *file = take_file(argv + 1);
    Settings settings;
    FlagProblem problem;
    int status = 2;
    bool valid = settings_read(&settings, argv + 1, environ, &problem);
    bool is_default = settings.data == NULL;
    if (!valid || !settings_choose_folder(&settings, &problem)) {
        fprintf(stderr, "carom %s: %s\n", argv[0], problem.message);
    } else if (file == NULL) {
        fprintf(stderr, "carom %s: give a file, as in `carom %s backup.db`\n", argv[0], argv[0]);
    } else if (settings.data == NULL) {
        fprintf(stderr, "carom %s: such a server keeps its data in %s. Give --data DIR\n", argv[0],
                settings.redis != NULL ? "Redis" : "memory");
    } else {
        Database *database = database_create(settings.data);
        status = work(database, file) ? 0 : 1;
        if (status != 0)
            fprintf(stderr, "carom %s: %s\n", argv[0], database->problem);
        else if (is_default)
            fprintf(stderr,
                    "That is the folder of this user's server on port %u, if it has no --data.\n",
                    settings.network.port);
        database_destroy(database);
    }
    settings_free(&settings);
    return status;
}

static bool back_up(Database *database, const char *file)
{
    bool is_stream = string_equal(file, BACKUP_STREAM);
    if (is_stream && isatty(STDOUT_FILENO))
        return database_fail(
            database, "a terminal would spoil the copy. Send it to a file, and give docker -T");
    /* A closed pipe then gives an error, so that the temporary copy is removed. */
    signal(SIGPIPE, SIG_IGN);
    if (!backup_to_file(database, file))
        return false;
    if (!is_stream)
        printf("Copied %s to %s\n", database->path, file);
    return true;
}

static bool restore(Database *database, const char *file)
{
    char kept[PATH_MAX / 2];
    if (!backup_restore(database, file, kept, sizeof kept))
        return false;
    printf("Restored %s from %s\n", database->path, file);
    if (kept[0] != '\0')
        printf("What it held before is in %s\n", kept);
    return true;
}

int backup_command(int argc, char **argv)
{
    (void)argc;
    return run(argv, back_up);
}

int restore_command(int argc, char **argv)
{
    (void)argc;
    return run(argv, restore);
}
