/* room-check party|open RUNS FIRST_SEED GUESTS MIRROR_EVERY. One run alone prints its messages. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/server/room/check/check.h"

enum {
    RUNS_THAT_SEE_EVERYTHING = 100,
};

static uint32_t number(const char *text)
{
    return (uint32_t)strtoul(text, NULL, 10);
}

int main(int count, char **arguments)
{
    if (count != 6) {
        fputs("Usage: room-check party|open RUNS FIRST_SEED GUESTS MIRROR_EVERY\n", stderr);
        return 2;
    }
    CheckDef def = {.party = strcmp(arguments[1], "party") == 0,
                    .runs = number(arguments[2]),
                    .first_seed = number(arguments[3]),
                    .guests = number(arguments[4]),
                    .mirror_every = number(arguments[5]),
                    .traces = number(arguments[2]) == 1};
    CheckReport report = check_rooms(def);
    return report.failures > 0 || (def.runs >= RUNS_THAT_SEE_EVERYTHING && report.unseen > 0);
}
