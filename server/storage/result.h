/* What is kept of a game that has ended. docs/storage.md describes the JSON. */
#pragma once

#include "server/storage/checkpoint.h"
#include "server/storage/store.h"
#include "server/table/result.h"

/* Notes in `progress` what the game means for its run. The result's id points into that. `sitters`
 * is a name list, of whom those without a row are kept for the replay. */
Result result_create(const RoomImage *image, const GameResult *game, const cJSON *sitters,
                     Progress *progress, double wall_clock_ms);
/* In a party it becomes a heat of the present run, and is listed only if the run's heats are. */
void result_link_to_room(Result *result, const Room *room);
/* These two are harmless for one that is all zeroes. */
bool result_belongs_to(const Result *result, const char *series);
void result_free(Result *result);
