/* Reads a scenario. Unknown keys are errors, since a misspelt one would check nothing. */
#pragma once

#include "server/sim/scenario.h"

typedef struct ScenarioSource {
    Bytes text;
    const char *folder; /* `levels` is relative to this; NULL forbids reading other files */
    bool endless;       /* it is played step by step, so `ticks` is ignored */
} ScenarioSource;

/* NULL for a bad one; the problem then names the key at fault. */
Scenario *scenario_parse(const ScenarioSource *source, JsonProblem *problem);

/* Another scenario, to be played step by step, with the keys of `changes` in place of its own. Each
 * option counts as a key, and null takes a key away. */
Scenario *scenario_parse_changed(const Scenario *scenario, cJSON *changes, JsonProblem *problem);

/* NULL if it is not JSON. */
cJSON *scenario_parse_json(Bytes text, JsonProblem *problem);

/* An element of `inputs`, but for its tick. */
bool scenario_parse_input(const Scenario *scenario, Cue *cue, const cJSON *json,
                          const JsonPath *path, JsonProblem *problem);
