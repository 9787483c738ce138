/* What must hold for the standings of a run of a party: as shown, as stored, and as CSV. */
#pragma once

#include "tests/server/room/check/evening.h"

/* The `guests` of a host's `party` message, or of what is stored. */
void standings_judge_rows(Evening *evening, KnownRun *run, const cJSON *standings);
/* For a run that is over. `podium` is a host's message that shows it, or NULL. */
void standings_judge_store(Evening *evening, KnownRun *run, const cJSON *podium);
