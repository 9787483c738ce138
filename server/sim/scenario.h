/*
 * A run of one world without a network: a first state, timed inputs, and what to expect.
 * docs/worlds.md describes the file.
 *
 *     Scenario *scenario = scenario_parse(&source, &problem);
 *     while (scenario_step(scenario))
 *         ... scenario->state is that of scenario->tick ...
 *     scenario_destroy(scenario);
 */
#pragma once

#include "common/setup.h"
#include "server/base/buffer.h"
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

/* Who sits in one seat. */
typedef struct Entrant {
    bool listed; /* in `players` */
    bool is_bot;
    uint8_t player, skill;
    int32_t team;
} Entrant;

typedef struct Scenario {
    cJSON *document;
    const World *world;
    Setup setup;
    Buffer content; /* empty for the world's default */
    Entrant entrants[MAX_SEATS];
    uint32_t seed, ticks, bots;
    uint8_t skill;
    double tolerance;
    CueList inputs, expectations;
    uint32_t tick; /* steps taken */
    AnyState state;
    char json[256 * 1024];
} Scenario;

void scenario_destroy(Scenario *scenario);

Bytes scenario_content(const Scenario *scenario);
/* The highest seat number, for use as a field's `max`. It is never 0, which would mean no bound. */
double scenario_last_seat(const Scenario *scenario);
/* Fails for an empty seat, and for a bot's. `path` is the input's. */
bool scenario_can_steer(const Scenario *scenario, int player, const JsonPath *path,
                        JsonProblem *problem);

/* False, without stepping, once all the ticks have been run. */
bool scenario_step(Scenario *scenario);
/* One step, with these inputs after the scenario's own. */
void scenario_step_with(Scenario *scenario, const Cue *inputs, size_t count);

/* {"tick":N,"state":{...}}, and a contest's "outcome" once it is over. It is valid until the next
 * call. */
const char *scenario_line(Scenario *scenario);

/* Runs to the last tick, or to the first difference from what is expected. */
bool scenario_check(Scenario *scenario, JsonProblem *problem);
