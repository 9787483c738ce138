/* Starts a scenario's game, with its options, its players and bots, and its `state`. */
#pragma once

#include "server/sim/scenario.h"

/* Goes back to tick 0, with `scenario->seed`. */
bool scenario_start(Scenario *scenario, JsonProblem *problem);
