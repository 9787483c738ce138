#include "server/commands/sim.h"

#include "proto/json/state_json.h"
#include "server/base/allocate.h"
#include "server/commands/file_command.h"
#include "server/sim/replay_writer.h"
#include "server/sim/scenario_parse.h"
#include "server/sim/stepper.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum {
    MAX_FILE_MIB = 64,
    MAX_LINE_SIZE = 1024 * 1024,
    READ_SIZE = 1024 * 1024,
    STAY_AWAKE_NS = 200 * 1000,
};

static const char HELP[] =
    "Usage: carom sim [--check] [--replay OUT] FILE\n"
    "       carom sim --step [--replay OUT] [FILE]\n"
    "\n"
    "Runs a scenario without a network, and prints {\"tick\":N,\"state\":{...}} for each tick.\n"
    "\n"
    "  --check    compare with the file's \"expect\" instead, and report the first difference\n"
    "  --step     take one step for each line of standard input, and answer it with the state.\n"
    "             Without FILE, the first line is the scenario. Each further line is one of:\n"
    "               {\"player\":0,\"move\":1}             an input, or an array of them\n"
    "               {\"player\":0,\"move\":1,\"repeat\":4}  four steps, and one answer\n"
    "               {\"inputs\":[...],\"repeat\":4}       the same for several players\n"
    "               {\"tick\":N,\"state\":{...}}          load a state, such as an earlier answer\n"
    "               {\"restart\":SEED,\"options\":{...}}  a new game, with any keys changed\n"
    "  --replay OUT\n"
    "             save the game as a replay, and any later games as OUT-2 and so on. To watch\n"
    "             one, press \"Open a replay\" on the server's page. Without --check or --step,\n"
    "             only the last tick is printed\n"
    "  --help     show this text\n"
    "  --version  show the version\n"
    "\n"
    "A scenario is JSON. It may also have options, players, bots, skill and levels:\n"
    "  {\"world\": \"fishbowl\", \"seed\": 0, \"ticks\": 60, \"tolerance\": 0.01,\n"
    "   \"state\": {\"fish\": [{\"player\": 0, \"x\": -50}]},\n"
    "   \"inputs\": [{\"tick\": 1, \"player\": 0, \"touch\": {\"x\": 100, \"y\": 0}}],\n"
    "   \"expect\": [{\"tick\": 60, \"state\": {\"fish\": [{\"x\": -13.52}]}}]}\n";

static const char *replay_path;

/* It reads until the end and never seeks, so a pipe will do. */
static Scenario *read_scenario(FILE *file, ScenarioSource source, JsonProblem *problem)
{
    const size_t limit = (size_t)MAX_FILE_MIB << 20;
    uint8_t *data = NULL;
    size_t size = 0;
    do {
        data = reallocate(data, size + READ_SIZE);
        size += fread(data + size, 1, READ_SIZE, file);
    } while (size <= limit && !feof(file) && !ferror(file));

    Scenario *scenario = NULL;
    source.text = (Bytes){data, size};
    if (ferror(file))
        json_fail(problem, NULL, "%s", strerror(errno));
    else if (size > limit)
        json_fail(problem, NULL, "a scenario may have at most %d MiB", MAX_FILE_MIB);
    else
        scenario = scenario_parse(&source, problem);
    free(data);
    return scenario;
}

static Scenario *load(const char *path, bool endless, JsonProblem *problem)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        json_fail(problem, NULL, "%s", strerror(errno));
        return NULL;
    }
    char copy[PATH_MAX];
    text_copy(copy, sizeof copy, path);
    const char *folder = strncmp(path, "/dev/", 5) == 0 ? "." : dirname(copy);
    Scenario *scenario =
        read_scenario(file, (ScenarioSource){.folder = folder, .endless = endless}, problem);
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
           scenario->tick);
    return true;
}

static bool flush(JsonProblem *problem)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           json_fail(problem, NULL, "cannot write the states: %s", strerror(errno));
}

static bool print_ticks(Scenario *scenario, JsonProblem *problem)
{
    while (!ferror(stdout) && scenario_step(scenario)) {
        if (replay_path == NULL)
            puts(scenario_line(scenario));
    }
    if (replay_path != NULL)
        puts(scenario_line(scenario));
    return flush(problem);
}

/* A script answers within microseconds, but on a virtual machine waking a sleeping core takes as
 * long as ten steps. So this polls briefly before it blocks. */
static ssize_t read_eagerly(void *unused, char *buffer, size_t size)
{
    (void)unused;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    uint64_t until_ns = uv_hrtime() + STAY_AWAKE_NS;
    while (poll(&input, 1, 0) == 0 && uv_hrtime() < until_ns)
        sched_yield();
    return read(STDIN_FILENO, buffer, size);
}

/* False at the end of the input. A line that is too long comes with a size over the limit. */
static bool read_line(Bytes *line)
{
    static uint8_t buffer[MAX_LINE_SIZE + 1];
    static FILE *input;
    if (input == NULL)
        input = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_eagerly});
    size_t size = 0;
    int byte;
    while ((byte = getc_unlocked(input)) != EOF && byte != '\n') {
        if (size < sizeof buffer)
            buffer[size++] = (uint8_t)byte;
    }
    *line = (Bytes){buffer, size};
    return byte != EOF || size > 0;
}

static bool fits(Bytes line, JsonProblem *problem)
{
    return line.size <= MAX_LINE_SIZE || json_fail(problem, NULL, "a line may have at most 1 MiB");
}

static void print_error(const JsonProblem *problem)
{
    char string[6 * sizeof problem->message];
    Text text = TEXT_IN(string);
    state_json_write_string(bytes_of_string(problem->message), &text);
    printf("{\"error\":%s}\n", string);
}

/* The script is waiting for a line, so even a bad scenario gets one. */
static Scenario *load_first_line(JsonProblem *problem)
{
    ScenarioSource source = {.folder = ".", .endless = true};
    read_line(&source.text);
    bool is_usable = source.text.size > 0
                         ? fits(source.text, problem)
                         : json_fail(problem, NULL, "the first line must be the scenario");
    Scenario *scenario = is_usable ? scenario_parse(&source, problem) : NULL;
    if (scenario != NULL)
        puts(scenario_line(scenario));
    else
        print_error(problem);
    return scenario;
}

static bool answer_lines(Scenario *scenario, JsonProblem *problem)
{
    size_t refused = 0;
    for (Bytes line; flush(problem) && scenario->fault[0] == '\0' && read_line(&line);) {
        if (fits(line, problem) && stepper_take(scenario, line, problem)) {
            puts(scenario_line(scenario));
        } else {
            print_error(problem);
            refused++;
        }
    }
    return flush(problem) && (refused == 0 || json_fail(problem, NULL, "%zu line%s refused",
                                                        refused, refused == 1 ? " was" : "s were"));
}

static bool report_replays(const ReplayWriter *replay)
{
    JsonProblem problem;
    if (replay == NULL || replay_writer_report(replay, &problem))
        return true;
    (void)fprintf(stderr, "carom sim: %s\n", problem.message);
    return false;
}

static int run(const char *path, const char *chosen)
{
    bool stepping = chosen != NULL && string_equal(chosen, "--step");
    JsonProblem problem;
    ReplayWriter *replay = replay_path != NULL ? replay_writer_create(replay_path, &problem) : NULL;
    if (replay_path != NULL && replay == NULL) {
        if (stepping)
            print_error(&problem);
        (void)fprintf(stderr, "carom sim: %s\n", problem.message);
        return EXIT_FAILURE;
    }
    Scenario *scenario = path != NULL ? load(path, stepping, &problem) : load_first_line(&problem);
    bool succeeded = false, saved = false;
    if (scenario != NULL) {
        if (replay != NULL)
            scenario->listener = replay_writer_listener(replay);
        succeeded = stepping         ? answer_lines(scenario, &problem)
                    : chosen != NULL ? check(scenario, path, &problem)
                                     : print_ticks(scenario, &problem);
        if (scenario->fault[0] != '\0')
            succeeded = json_fail(&problem, NULL, "%s", scenario->fault);
        else
            scenario_announce(scenario, SCENARIO_LEAVING);
        saved = report_replays(replay);
        scenario_destroy(scenario);
    }
    replay_writer_destroy(replay);
    if (!succeeded)
        (void)fprintf(stderr, "%s: %s\n", path != NULL ? path : "carom sim", problem.message);
    return succeeded && saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void print_help(void)
{
    (void)fputs(HELP, stdout);
}

int sim_command(int argc, char **argv)
{
    static const FileCommand COMMAND = {.name = "sim",
                                        .arguments = "[--check | --step] [--replay OUT] FILE",
                                        .switches = {"--check", "--step"},
                                        .without_file = "--step",
                                        .no_file = "name the scenario to run",
                                        .value_flag = "--replay",
                                        .value = &replay_path,
                                        .print_help = print_help,
                                        .run = run};
    return file_command_run(&COMMAND, argc, argv);
}
