/* Running a scenario. scenario_parse.c reads one. */
#include "server/sim/scenario.h"

#include "proto/json/state_json.h"
#include "server/sim/expectation.h"

#include <stdlib.h>

void scenario_destroy(Scenario *scenario)
{
    cJSON_Delete(scenario->document);
    free(scenario->inputs.cues);
    free(scenario->expectations.cues);
    free(scenario);
}

static const Cue *take_due(CueList *list, uint32_t tick)
{
    bool due = list->next < list->count && list->cues[list->next].tick <= tick;
    return due ? &list->cues[list->next++] : NULL;
}

bool scenario_step(Scenario *scenario)
{
    if (scenario->tick == scenario->ticks)
        return false;
    scenario->tick++;
    for (const Cue *cue; (cue = take_due(&scenario->inputs, scenario->tick)) != NULL;)
        world_set_input(&scenario->state, cue->player, cue->input);
    world_step(scenario->world, &scenario->state, world_default_content(scenario->world));
    return true;
}

const char *scenario_state_json(Scenario *scenario)
{
    Text text = TEXT_IN(scenario->json);
    state_json_write(scenario->world->fields, &scenario->state, &text);
    return scenario->json;
}

/* It compares the printed state, so a check covers just what a JSON client would read. */
static bool meets(Scenario *scenario, const Cue *cue, JsonProblem *problem)
{
    JsonPath list = {NULL, "expect", 0};
    JsonPath element = {&list, NULL, cue->index};
    JsonPath path = {&element, "state", 0};
    JsonProblem difference;
    cJSON *actual = cJSON_Parse(scenario_state_json(scenario));
    bool met = expectation_met(cue->expected, actual, scenario->tolerance, &path, &difference);
    cJSON_Delete(actual);
    return met || json_fail(problem, NULL, "tick %u: %s", cue->tick, difference.message);
}

bool scenario_check(Scenario *scenario, JsonProblem *problem)
{
    do {
        for (const Cue *cue; (cue = take_due(&scenario->expectations, scenario->tick)) != NULL;) {
            if (!meets(scenario, cue, problem))
                return false;
        }
    } while (scenario_step(scenario));
    return true;
}
