/*
 * A run of one world without a network: a first state, timed inputs, and what to expect.
 * docs/worlds.md describes the file.
 *
 *     Scenario *scenario = scenario_parse(file, &problem);
 *     while (scenario_step(scenario))
 *         ... scenario->state is that of scenario->tick ...
 *     scenario_destroy(scenario);
 */
#pragma once

#include "common/world.h"
#include "server/sim/json_path.h"

#include <cJSON.h>

/* An element of `inputs` or of `expect`. */
typedef struct Cue {
    uint32_t tick;
    int index; /* in the file's array */
    uint8_t player;
    Input input;
    const cJSON *expected;
} Cue;

typedef struct CueList {
    Cue *cues; /* by tick, and then as in the file */
    size_t count, next;
} CueList;

typedef struct Scenario {
    cJSON *document;
    const World *world;
    uint32_t seed, ticks;
    double tolerance;
    CueList inputs, expectations;
    uint32_t tick; /* steps taken */
    AnyState state;
    char json[256 * 1024];
} Scenario;

/* NULL for a bad file; the problem then names the key at fault. */
Scenario *scenario_parse(Bytes file, JsonProblem *problem);
void scenario_destroy(Scenario *scenario);

/* False, without stepping, once all the ticks have been run. */
bool scenario_step(Scenario *scenario);

/* The present state, as in a JSON snapshot. It is valid until the next call. */
const char *scenario_state_json(Scenario *scenario);

/* Runs to the last tick, or to the first difference from what is expected. */
bool scenario_check(Scenario *scenario, JsonProblem *problem);
