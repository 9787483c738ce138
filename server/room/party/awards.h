/* A podium's awards: the most of each tally that the run's games keep, and the best comeback. */
#pragma once

#include "server/room/party/state.h"

/* Adds a heat's tallies to its guests' rows. */
void awards_count_heat(Run *run, const GameResult *result);
/* Call it when a round's points have been given, and the places updated. */
void awards_note_places(Run *run, uint32_t round);

/* Adds `awards` to the standings of a finished run, if it has any. Stored standings have each name
 * in one place only, where it can be replaced, so they go without `with_names`. */
void awards_add(const Party *party, bool with_names, cJSON *object);
