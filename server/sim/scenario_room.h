/* What a room would give a scenario's game: `options`, `players`, `bots` and `skill`. */
#pragma once

#include "server/sim/scenario.h"

bool scenario_read_room(Scenario *scenario, JsonProblem *problem);
