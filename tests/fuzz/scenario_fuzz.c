/* A scenario is either refused with a reason, or runs and stays valid. What follows a form feed
 * is a line for `--step`. */
#include "server/sim/scenario_parse.h"
#include "server/sim/stepper.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TICKS = 100,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    JsonProblem problem = {""};
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size) : NULL;
    size_t length = feed != NULL ? (size_t)(feed - data) : size;
    Scenario *scenario = scenario_parse(&(ScenarioSource){.text = {data, length}}, &problem);
    if (scenario == NULL) {
        if (problem.message[0] == '\0')
            abort();
        return 0;
    }
    if (scenario->ticks > MAX_TICKS)
        scenario->ticks = MAX_TICKS;
    (void)scenario_check(scenario, &problem);
    if (feed != NULL)
        (void)stepper_take(scenario, (Bytes){feed + 1, size - length - 1}, &problem);
    if (world_check(scenario->world, &scenario->state) != NULL)
        abort();
    scenario_destroy(scenario);
    return 0;
}
