/* Compares a state with the part of it that a scenario expects. */
#pragma once

#include "server/sim/json_path.h"

#include <cJSON.h>

/* Every value in `expected` must be in `actual`: numbers within `tolerance`, arrays at the same
 * length. Otherwise the problem is the first difference. */
bool expectation_met(const cJSON *expected, const cJSON *actual, double tolerance,
                     const JsonPath *path, JsonProblem *problem);
