/* A scenario's `levels`: a file, or the name of a built-in or installed set. */
#pragma once

#include "server/sim/scenario.h"

/* Fills `scenario->content`. A relative path begins at `folder`. */
bool scenario_load_levels(Scenario *scenario, const char *name, const char *folder,
                          JsonProblem *problem);
