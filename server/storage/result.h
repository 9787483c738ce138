/* What is kept of a game that has ended. docs/storage.md describes the JSON. */
#pragma once

#include "server/storage/checkpoint.h"
#include "server/storage/store.h"
#include "server/table/result.h"

/* Notes in `progress` what the game means for its run. The result's id points into that. */
Result result_create(const RoomImage *image, const GameResult *game, Progress *progress,
                     double wall_clock_ms);
/* Harmless for one that is all zeroes. */
/* Makes it a heat of the party's present run, which is listed only if the run's heats are. */
void result_link_to_party(Result *result, const RunInfo *run);
void result_free(Result *result);
