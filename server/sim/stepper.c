#include "server/sim/stepper.h"

#include "server/sim/scenario_parse.h"
#include "server/sim/scenario_start.h"
#include "server/sim/state_reader.h"

#include <ctype.h>

static bool is_blank(Bytes line)
{
    while (line.size > 0 && isspace(line.data[line.size - 1]))
        line.size--;
    return line.size == 0;
}

static bool restart(Scenario *scenario, const cJSON *json, JsonProblem *problem)
{
    static const char *const KEYS[] = {"restart", NULL};
    static const Field SEED = NUMBER_FIELD("restart", Scenario, seed);
    AnyState before = scenario->state;
    if (state_check_keys(json, KEYS, NULL, problem) &&
        state_read_number(&SEED, scenario, json->child, &(JsonPath){.key = "restart"}, problem) &&
        scenario_start(scenario, problem))
        return true;
    scenario->state = before;
    return false;
}

static bool read_input(const Scenario *scenario, Cue *cue, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem)
{
    return scenario_parse_input(scenario, cue, json, path, problem) &&
           scenario_can_steer(scenario, cue->player, path, problem);
}

static bool step(Scenario *scenario, const cJSON *json, JsonProblem *problem)
{
    Cue cues[MAX_SEATS];
    size_t count = 0;
    if (cJSON_IsObject(json)) {
        if (!read_input(scenario, &cues[count++], json, NULL, problem))
            return false;
    } else if (cJSON_IsArray(json) && cJSON_GetArraySize(json) <= MAX_SEATS) {
        for (const cJSON *input = json->child; input != NULL; input = input->next, count++) {
            if (!read_input(scenario, &cues[count], input, &(JsonPath){.index = (int)count},
                            problem))
                return false;
        }
    } else {
        return json_fail(problem, NULL, "a line is an input, or an array of up to %d", MAX_SEATS);
    }
    scenario_step_with(scenario, cues, count);
    return true;
}

bool stepper_take(Scenario *scenario, Bytes line, JsonProblem *problem)
{
    cJSON *json = is_blank(line) ? cJSON_CreateArray() : scenario_parse_json(line, problem);
    bool taken = json != NULL && (cJSON_GetObjectItemCaseSensitive(json, "restart") != NULL
                                      ? restart(scenario, json, problem)
                                      : step(scenario, json, problem));
    cJSON_Delete(json);
    return taken;
}
