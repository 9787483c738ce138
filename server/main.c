#include "common/version.h"
#include "common/world_fault.h"
#include "common/worlds.h"
#include "server/base/log.h"
#include "server/commands/backup.h"
#include "server/commands/health.h"
#include "server/commands/levels.h"
#include "server/commands/new.h"
#include "server/commands/sim.h"
#include "server/server.h"

#include <unistd.h>

#define USAGE                                                                      \
    "Usage: carom [serve] [FLAGS]       serve the games and their page\n"          \
    "       carom new DIR               begin a game of your own\n"                \
    "       carom sim [FLAGS] FILE      run a scenario, or play it step by step\n" \
    "       carom levels [--json] FILE  check a level set\n"                       \
    "       carom health [URL]          exit with 0 if a server is ready\n"        \
    "       carom backup FILE           copy the database\n"                       \
    "       carom restore FILE          bring such a copy back\n"                  \
    "       carom --version\n\n"                                                   \
    "Each flag is also an environment variable: --max-rooms is CAROM_MAX_ROOMS.\n" \
    "Defaults stand in parentheses.\n"

static bool has_argument(char **arguments, const char *wanted)
{
    while (*arguments != NULL && !string_equal(*arguments, wanted))
        arguments++;
    return *arguments != NULL;
}

static int serve_command(int argc, char **argv)
{
    (void)argc;
    if (has_argument(argv + 1, "--help") || has_argument(argv + 1, "-h")) {
        fputs(USAGE, stdout);
        settings_print_help(stdout);
        return 0;
    }
    Settings settings;
    FlagProblem problem;
    int status = 2;
    if (settings_read(&settings, argv + 1, environ, &problem) &&
        settings_choose_folder(&settings, &problem)) {
        log_set_level(settings.log_level);
        log_set_format(settings.log_format);
        settings_warn_of_strays(environ);
        status = server_run(&settings) ? 0 : 1;
    } else {
        fprintf(stderr, "carom: %s; see `carom --help`\n", problem.message);
    }
    settings_free(&settings);
    return status;
}

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} COMMANDS[] = {
    {"serve", serve_command},     {"new", new_command},       {"sim", sim_command},
    {"levels", levels_command},   {"health", health_command}, {"backup", backup_command},
    {"restore", restore_command},
};

/* It calls none of their functions: the server tries those under guard, and `sim` with none. */
static bool worlds_can_run(void)
{
    char sentence[512];
    Text fault = TEXT_IN(sentence);
    if (!world_list_fault(WORLDS, NULL, &fault))
        return true;
    fprintf(stderr, "carom: %s\n", sentence);
    return false;
}

int main(int argc, char **argv)
{
    if (has_argument(argv, "--version")) {
        puts("carom " CAROM_VERSION);
        return 0;
    }
    if (!worlds_can_run())
        return 1;
    for (size_t i = 0; argc > 1 && i < COUNT_OF(COMMANDS); i++) {
        if (string_equal(argv[1], COMMANDS[i].name))
            return COMMANDS[i].run(argc - 1, argv + 1);
    }
    return serve_command(argc, argv);
}
