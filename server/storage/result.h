/* What is kept of a game that has ended. docs/storage.md describes the JSON. */
#pragma once

#include "server/storage/checkpoint.h"
#include "server/storage/store.h"

/* Its id points into `progress`. */
Result result_create(const RoomImage *image, const Progress *progress, double wall_clock_ms);
/* Harmless for one that is all zeroes. */
void result_free(Result *result);
