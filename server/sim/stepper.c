#include "server/sim/stepper.h"

#include "server/sim/scenario_parse.h"
#include "server/sim/scenario_start.h"
#include "server/sim/state_reader.h"

#include <ctype.h>

enum {
    MAX_REPEAT = 10 * 60 * TICKS_PER_SECOND,
};

typedef struct Steps {
    uint32_t repeat;
    size_t count;
    Cue inputs[MAX_SEATS];
} Steps;

static cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool is_blank(Bytes line)
{
    while (line.size > 0 && isspace(line.data[line.size - 1]))
        line.size--;
    return line.size == 0;
}

/* Reads a number, and takes it out of the line, so that what is left can be read on its own. */
static bool take_number(const Field *field, void *owner, cJSON *line, JsonProblem *problem)
{
    if (!state_read_optional(field, owner, line, NULL, problem))
        return false;
    cJSON_DeleteItemFromObjectCaseSensitive(line, field->name);
    return member(line, field->name) == NULL ||
           json_fail(problem, &(JsonPath){.key = field->name}, "appears twice");
}

/* This reads nothing again, so a program that trains can afford it for every game. */
static bool restart_as_before(Scenario *scenario, uint32_t seed, JsonProblem *problem)
{
    AnyState before = scenario->state;
    uint32_t seed_before = scenario->seed;
    scenario->seed = seed;
    if (scenario_start(scenario, problem)) {
        AnyState fresh = scenario->state;
        scenario->state = before;
        scenario_announce(scenario, SCENARIO_LEAVING);
        scenario->state = fresh;
        return true;
    }
    scenario->state = before;
    scenario->seed = seed_before;
    return false;
}

static bool restart_changed(Scenario *scenario, uint32_t seed, cJSON *changes, JsonProblem *problem)
{
    if (member(changes, "seed") != NULL || member(member(changes, "options"), "seed") != NULL)
        return json_fail(problem, &(JsonPath){.key = "seed"},
                         "leave it out; the number after \"restart\" is the seed");
    cJSON_AddNumberToObject(changes, "seed", seed);
    Scenario *changed = scenario_parse_changed(scenario, changes, problem);
    if (changed == NULL)
        return false;
    scenario_announce(scenario, SCENARIO_LEAVING);
    changed->listener = scenario->listener;
    scenario_replace(scenario, changed);
    return true;
}

static bool restart(Scenario *scenario, cJSON *line, JsonProblem *problem)
{
    static const Field SEED = {.name = "restart", .type = FIELD_U32};
    uint32_t seed = 0;
    return take_number(&SEED, &seed, line, problem) &&
           (line->child == NULL ? restart_as_before(scenario, seed, problem)
                                : restart_changed(scenario, seed, line, problem));
}

/* Unlike a scenario's `state`, it is taken as it is, so that an answer leads back to its moment. */
static bool load(Scenario *scenario, const cJSON *line, JsonProblem *problem)
{
    static const char *const KEYS[] = {"state", "tick", "outcome", NULL};
    static const Field TICK = {.name = "tick", .type = FIELD_U32};
    uint32_t tick = scenario->tick;
    AnyState state = scenario->state;
    if (!state_check_keys(line, KEYS, NULL, problem) ||
        !state_read_optional(&TICK, &tick, line, NULL, problem) ||
        !state_read(scenario->world->fields, &state, member(line, "state"),
                    &(JsonPath){.key = "state"}, problem))
        return false;
    const char *fault = world_check(scenario->world, &state);
    if (fault != NULL)
        return json_fail(problem, NULL, "state.%s", fault);
    scenario_announce(scenario, SCENARIO_LEAVING);
    scenario->state = state;
    scenario_set_tick(scenario, tick);
    return true;
}

static bool read_input(const Scenario *scenario, Steps *steps, const cJSON *json,
                       const JsonPath *path, JsonProblem *problem)
{
    Cue *cue = &steps->inputs[steps->count++];
    return scenario_parse_input(scenario, cue, json, path, problem) &&
           scenario_can_steer(scenario, cue->player, path, problem);
}

static bool read_inputs(const Scenario *scenario, Steps *steps, const cJSON *array,
                        const JsonPath *path, JsonProblem *problem)
{
    if (!cJSON_IsArray(array) || cJSON_GetArraySize(array) > MAX_SEATS)
        return json_fail(problem, path, "%s of up to %d",
                         path != NULL ? "must be an array" : "a line is an input, or an array",
                         MAX_SEATS);
    for (const cJSON *input = array->child; input != NULL; input = input->next) {
        if (!read_input(scenario, steps, input, &(JsonPath){path, NULL, (int)steps->count},
                        problem))
            return false;
    }
    return true;
}

static bool read_steps(const Scenario *scenario, Steps *steps, cJSON *line, JsonProblem *problem)
{
    static const char *const KEYS[] = {"inputs", "repeat", NULL};
    static const Field REPEAT = NUMBER_FIELD("repeat", Steps, repeat, .min = 1, .max = MAX_REPEAT);
    if (!cJSON_IsObject(line))
        return read_inputs(scenario, steps, line, NULL, problem);
    bool repeats = member(line, "repeat") != NULL;
    if (!take_number(&REPEAT, steps, line, problem))
        return false;
    if (member(line, "inputs") != NULL)
        return state_check_keys(line, KEYS, NULL, problem) &&
               read_inputs(scenario, steps, member(line, "inputs"), &(JsonPath){.key = "inputs"},
                           problem);
    if (member(line, "ticks") != NULL && member(line, "world") == NULL)
        return json_fail(problem, &(JsonPath){.key = "ticks"},
                         "unknown key; to take several steps, give \"repeat\"");
    if (member(line, "options") != NULL || member(line, "world") != NULL)
        return json_fail(problem, NULL, "to change the scenario, add \"restart\" with a seed");
    return (repeats && line->child == NULL) || read_input(scenario, steps, line, NULL, problem);
}

/* It stops where a game ends, so that the answer has the outcome. */
static bool step(Scenario *scenario, cJSON *line, JsonProblem *problem)
{
    Steps steps = {.repeat = 1};
    if (!read_steps(scenario, &steps, line, problem))
        return false;
    for (uint32_t left = steps.repeat; left > 0; left--) {
        bool was_in_play = left > 1 && !scenario_is_over(scenario);
        scenario_step_with(scenario, steps.inputs, steps.count);
        if (scenario->fault[0] != '\0' || world_is_over(&scenario->state) ||
            (was_in_play && scenario_is_over(scenario)))
            break;
    }
    return true;
}

bool stepper_take(Scenario *scenario, Bytes line, JsonProblem *problem)
{
    cJSON *json = is_blank(line) ? cJSON_CreateArray() : scenario_parse_json(line, problem);
    bool taken = json != NULL && (member(json, "restart") != NULL ? restart(scenario, json, problem)
                                  : member(json, "state") != NULL ? load(scenario, json, problem)
                                                                  : step(scenario, json, problem));
    cJSON_Delete(json);
    return taken;
}
