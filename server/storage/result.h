/* What is kept of a game that has ended. docs/storage.md describes the JSON. */
#pragma once

#include "server/party/result.h"
#include "server/storage/checkpoint.h"
#include "server/storage/store.h"

/* Notes in `progress` what the game means for its run. The result's id points into that. */
Result result_create(const RoomImage *image, const GameResult *game, Progress *progress,
                     double wall_clock_ms);
/* Harmless for one that is all zeroes. */
/* Makes it a heat of the party's present run, which is listed only if the party's heats are. */
void result_link_to_party(Result *result, const Party *party);
void result_free(Result *result);
