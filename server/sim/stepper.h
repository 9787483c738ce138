/* Plays a scenario a line at a time, for `carom sim --step`. */
#pragma once

#include "server/sim/scenario.h"

/* A line is blank, an input, an array of inputs, or {"restart":SEED}. All but the last take one
 * step. After a bad line the game is as it was. */
bool stepper_take(Scenario *scenario, Bytes line, JsonProblem *problem);
