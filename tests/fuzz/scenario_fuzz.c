/* A scenario is either refused with a reason, or runs and stays valid. */
#include "server/sim/scenario.h"

#include <stdlib.h>

enum {
    MAX_TICKS = 100,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    JsonProblem problem = {""};
    Scenario *scenario = scenario_parse((Bytes){data, size}, &problem);
    if (scenario == NULL) {
        if (problem.message[0] == '\0')
            abort();
        return 0;
    }
    if (scenario->ticks > MAX_TICKS)
        scenario->ticks = MAX_TICKS;
    (void)scenario_check(scenario, &problem);
    if (world_check(scenario->world, &scenario->state) != NULL)
        abort();
    scenario_destroy(scenario);
    return 0;
}
