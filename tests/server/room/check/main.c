/* room-check party|open|mural RUNS FIRST_SEED GUESTS MIRROR_EVERY. One evening alone prints its
 * messages. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/server/room/check/wall_check.h"

enum {
    RUNS_THAT_SEE_EVERYTHING = 100,
};

static char last_words[48];
static size_t last_words_size;

static void note_seed(uint32_t seed)
{
    last_words_size = (size_t)snprintf(last_words, sizeof last_words, "seed %u crashes\n", seed);
}

static void report_crash(int code)
{
    _exit(write(STDERR_FILENO, last_words, last_words_size) > 0 ? 128 + code : 1);
}

static uint32_t number(const char *text)
{
    return (uint32_t)strtoul(text, NULL, 10);
}

int main(int count, char **arguments)
{
    if (count != 6) {
        fputs("Usage: room-check party|open|mural RUNS FIRST_SEED GUESTS MIRROR_EVERY\n", stderr);
        return 2;
    }
    CheckDef def = {.party = strcmp(arguments[1], "party") == 0,
                    .runs = number(arguments[2]),
                    .first_seed = number(arguments[3]),
                    .guests = number(arguments[4]),
                    .mirror_every = number(arguments[5]),
                    .traces = number(arguments[2]) == 1,
                    .begins = note_seed};
    signal(SIGSEGV, report_crash);
    signal(SIGABRT, report_crash);
    CheckReport report = strcmp(arguments[1], "mural") == 0 ? check_walls(def) : check_rooms(def);
    return report.failures > 0 || (def.runs >= RUNS_THAT_SEE_EVERYTHING && report.unseen > 0);
}
