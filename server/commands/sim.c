#include "server/commands/sim.h"

#include "server/base/allocate.h"
#include "server/commands/file_command.h"
#include "server/sim/scenario.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_MIB = 64,
    READ_SIZE = 1024 * 1024,
};

static const char HELP[] =
    "Usage: carom sim [--check] FILE\n"
    "\n"
    "Runs a scenario without a network, and prints {\"tick\":N,\"state\":{...}} for each tick.\n"
    "\n"
    "  --check    compare with the file's \"expect\" instead, and report the first difference\n"
    "  --help     show this text\n"
    "  --version  show the version\n"
    "\n"
    "A scenario is JSON, such as:\n"
    "  {\"world\": \"fishbowl\", \"seed\": 0, \"ticks\": 60, \"tolerance\": 0.01,\n"
    "   \"state\": {\"fish\": [{\"player\": 0, \"x\": -50}]},\n"
    "   \"inputs\": [{\"tick\": 1, \"player\": 0, \"touch\": {\"x\": 100, \"y\": 0}}],\n"
    "   \"expect\": [{\"tick\": 60, \"state\": {\"fish\": [{\"x\": -13.52}]}}]}\n";

/* It reads until the end and never seeks, so a pipe will do. */
static Scenario *read_scenario(FILE *file, JsonProblem *problem)
{
    const size_t limit = (size_t)MAX_FILE_MIB << 20;
    uint8_t *data = NULL;
    size_t size = 0;
    do {
        data = reallocate(data, size + READ_SIZE);
        size += fread(data + size, 1, READ_SIZE, file);
    } while (size <= limit && !feof(file) && !ferror(file));

    Scenario *scenario = NULL;
    if (ferror(file))
        json_fail(problem, NULL, "%s", strerror(errno));
    else if (size > limit)
        json_fail(problem, NULL, "a scenario may have at most %d MiB", MAX_FILE_MIB);
    else
        scenario = scenario_parse((Bytes){data, size}, problem);
    free(data);
    return scenario;
}

static Scenario *load(const char *path, JsonProblem *problem)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        json_fail(problem, NULL, "%s", strerror(errno));
        return NULL;
    }
    Scenario *scenario = read_scenario(file, problem);
    (void)fclose(file);
    return scenario;
}

static bool check(Scenario *scenario, const char *path, JsonProblem *problem)
{
    size_t count = scenario->expectations.count;
    if (count == 0)
        return json_fail(problem, NULL,
                         "expect: is missing or empty, so there is nothing to check");
    if (!scenario_check(scenario, problem))
        return false;
    printf("%s: %zu expectation%s met in %u ticks\n", path, count, count == 1 ? "" : "s",
           scenario->ticks);
    return true;
}

static bool print_ticks(Scenario *scenario, JsonProblem *problem)
{
    while (!ferror(stdout) && scenario_step(scenario))
        printf("{\"tick\":%u,\"state\":%s}\n", scenario->tick, scenario_state_json(scenario));
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           json_fail(problem, NULL, "cannot write the states: %s", strerror(errno));
}

static int run(const char *path, bool checking)
{
    JsonProblem problem;
    Scenario *scenario = load(path, &problem);
    bool succeeded = false;
    if (scenario != NULL) {
        succeeded = checking ? check(scenario, path, &problem) : print_ticks(scenario, &problem);
        scenario_destroy(scenario);
    }
    if (!succeeded)
        (void)fprintf(stderr, "%s: %s\n", path, problem.message);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void print_help(void)
{
    (void)fputs(HELP, stdout);
}

int sim_command(int argc, char **argv)
{
    static const FileCommand COMMAND = {.name = "sim",
                                        .switch_name = "--check",
                                        .no_file = "name the scenario to run",
                                        .print_help = print_help,
                                        .run = run};
    return file_command_run(&COMMAND, argc, argv);
}
