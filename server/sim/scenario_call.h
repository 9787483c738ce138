/* A scenario with a `call`, which is what a server writes when a world has a fault. Its `state` is
 * taken exactly as it is, and the call is made on it before the first tick. */
#pragma once

#include "server/sim/scenario.h"
#include "server/table/guard.h"

enum {
    /* Of a call's content, and of its parcels. Either is left out if it is larger. */
    MAX_CALL_BYTES = 256 * 1024,
};

/* The text of the scenario that shows this fault. The caller frees it. */
char *scenario_of_fault(const Fault *fault, const char *about);

/* In place of dealing and seating. False if the scenario is bad. */
bool scenario_make_call(Scenario *scenario, JsonProblem *problem);
