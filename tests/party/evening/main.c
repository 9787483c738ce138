/* evenings [COUNT [FIRST_SEED]]: runs simulated parties, and prints what they covered. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/party/evening/evening.h"

static void print_coverage(const Coverage *coverage)
{
    static const char *const NAMES[] = {"joins",    "leaves",    "drops",
                                        "commands", "impostors", "restores"};
    printf("%-10s %8s %8s %8s %8s %8s\n", "", "waiting", "intro", "play", "results", "finished");
    for (int mishap = 0; mishap < MISHAP_COUNT; mishap++) {
        printf("%-10s", NAMES[mishap]);
        for (int phase = 0; phase <= PARTY_FINISHED; phase++)
            printf(" %8u", coverage->mishaps[mishap][phase]);
        printf("\n");
    }
    printf("%u results, %u turns of guests who were there throughout, %u commands refused\n",
           coverage->results, coverage->turns, coverage->refusals);
}

int main(int count, char **arguments)
{
    uint32_t runs = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 1000;
    uint32_t first = count > 2 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 1;
    Coverage coverage = {0};
    uint32_t failures = 0;
    for (uint32_t seed = first; seed < first + runs; seed++) {
        const char *fault = evening_run(seed, &coverage);
        if (fault != NULL)
            printf("seed %u: %s\n", seed, fault);
        failures += fault != NULL;
    }
    print_coverage(&coverage);
    printf("%u of %u parties failed\n", failures, runs);
    return failures > 0 || (count == 1 && !coverage_is_whole(&coverage));
}
