/* What must hold for a result, in a room of either kind. */
#pragma once

#include "tests/server/room/check/evening.h"

/* Judges a result that a client has been sent. `results_id` is its run's, or "". True if nobody has
 * been shown it before. */
bool results_judge_shown(Evening *evening, const cJSON *result, const char *results_id);
/* Requires that a team's total is the sum of its rows, and of nothing else that its rules lack. */
void results_require_rows_for_all_points(Evening *evening, const cJSON *result);
/* Compares the store with every result that has been shown. */
void results_judge_store(Evening *evening);

/* Whether the rows under `key` are the same, but for the names of guests whom a host has moderated.
 */
bool results_rows_agree(Evening *evening, const cJSON *a, const cJSON *b, const char *key);
/* The same, and their other keys are equal too. */
bool results_agree(Evening *evening, const cJSON *a, const cJSON *b, const char *key);
/* Requires that no row under `key` has a name that a host replaced some time ago. */
void results_judge_names(Evening *evening, const cJSON *object, const char *key, const char *view);
