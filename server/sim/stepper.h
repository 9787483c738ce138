/* Plays a scenario a line at a time, for `carom sim --step`. */
#pragma once

#include "server/sim/scenario.h"

/* A line steps the game, loads a state or restarts; docs/worlds.md lists the forms. After a bad
 * line the game is as it was. */
bool stepper_take(Scenario *scenario, Bytes line, JsonProblem *problem);
