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
#include "server/table/result.h"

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
    char name[NAME_SIZE]; /* for a replay; empty for the usual one */
} Entrant;

typedef enum ScenarioMoment {
    SCENARIO_BEFORE_STEP,
    SCENARIO_AFTER_STEP,
    SCENARIO_LEAVING, /* the present game will be stepped no more */
} ScenarioMoment;

typedef struct Scenario Scenario;

/* All zeroes is none. */
typedef struct ScenarioListener {
    void (*hear)(void *context, const Scenario *scenario, ScenarioMoment moment);
    void *context;
} ScenarioListener;

struct Scenario {
    cJSON *document;
    char *folder; /* that of its source */
    ScenarioListener listener;
    const World *world;
    Setup setup;
    Buffer content; /* empty for the world's default */
    Entrant entrants[MAX_SEATS];
    uint32_t seed, ticks, bots;
    bool stops_when_over; /* it gave no `ticks` */
    uint8_t skill;
    double tolerance;
    CueList inputs, expectations;
    uint32_t tick; /* steps taken */
    AnyState state;
    char fault[320]; /* how the state has left its bounds, after which it steps no more; or "" */
    char json[256 * 1024];
};

void scenario_destroy(Scenario *scenario);
/* Moves `other` into the place of `scenario`, and frees what is left of both. */
void scenario_replace(Scenario *scenario, Scenario *other);
void scenario_announce(const Scenario *scenario, ScenarioMoment moment);

Bytes scenario_content(const Scenario *scenario);
/* The highest seat number, for use as a field's `max`. It is never 0, which would mean no bound. */
double scenario_last_seat(const Scenario *scenario);
/* Fails for an empty seat, and for a bot's. `path` is the input's. */
bool scenario_can_steer(const Scenario *scenario, int player, const JsonPath *path,
                        JsonProblem *problem);

/* Sets `fault` to this cause, after the tick. */
void scenario_set_fault(Scenario *scenario, const char *cause);
/* Does so if the state has left its bounds, or fails the world's check. */
void scenario_find_fault(Scenario *scenario);

/* False, without stepping, once all the ticks have been run. */
bool scenario_step(Scenario *scenario);
/* One step, with these inputs after the scenario's own. */
void scenario_step_with(Scenario *scenario, const Cue *inputs, size_t count);
/* Continues from another tick, after which the scenario's own inputs are due again. */
void scenario_set_tick(Scenario *scenario, uint32_t tick);

bool scenario_is_over(const Scenario *scenario);
/* Everyone's name, score and place as the game stands. It is `abandoned` unless that is over. */
void scenario_result(const Scenario *scenario, GameResult *result);

/* {"tick":N,"state":{...}}, and a contest's "outcome" once it is over. It is valid until the next
 * call. */
const char *scenario_line(Scenario *scenario);

/* Runs to the last tick, or to the first difference from what is expected. */
bool scenario_check(Scenario *scenario, JsonProblem *problem);
