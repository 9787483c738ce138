/*
 * Writes the games of a run as replay files: match.replay, then match-2.replay, and so on. A file
 * grows while its game is played, so a program that is killed leaves all but its last second.
 */
#pragma once

#include "server/sim/scenario.h"

/* NULL if the path cannot be written, or if it holds something other than a replay. */
ReplayWriter *replay_writer_create(const char *path, JsonProblem *problem);
void replay_writer_destroy(ReplayWriter *writer);

/* Before a step. Opens a file with the present state, unless one is open or the game is over. */
void replay_writer_begin(ReplayWriter *writer, const Scenario *scenario);
/* After a step. Closes the file, with its result, if the game is now over. */
void replay_writer_add(ReplayWriter *writer, const Scenario *scenario);
/* Closes the file of a game that will not be played to its end. */
void replay_writer_end(ReplayWriter *writer, const Scenario *scenario);

/* Says on stderr what was saved, and how to watch it. False if any game was not saved whole, or if
 * there was none. */
bool replay_writer_report(const ReplayWriter *writer, JsonProblem *problem);
