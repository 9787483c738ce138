/*
 * Writes the games of a run as replay files: match.replay, then match-2.replay, and so on. A file
 * grows while its game is played, so a program that is killed leaves all but its last second.
 */
#pragma once

#include "server/sim/scenario.h"

typedef struct ReplayWriter ReplayWriter;

/* NULL if the path cannot be written, or if it holds something other than a replay. */
ReplayWriter *replay_writer_create(const char *path, JsonProblem *problem);
void replay_writer_destroy(ReplayWriter *writer);

/* For a scenario's `listener`. */
ScenarioListener replay_writer_listener(ReplayWriter *writer);

/* Says on stderr what was saved, and how to watch it. False if any game was not saved whole, or if
 * there was none. */
bool replay_writer_report(const ReplayWriter *writer, JsonProblem *problem);
