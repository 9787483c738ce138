/* What must hold in a party. A game is known by its round and heat, whenever it is played. */
#pragma once

#include "tests/server/room/check/evening.h"

/* These are as in a Script. */
void party_judge_welcome(Tab *tab, const cJSON *welcome);
void party_judge_notice(Tab *tab, const cJSON *party);
void party_judge_sample(Evening *evening);

/* At the podium, once everyone has been told everything. */
void party_judge_the_end(Evening *evening);

/* Run 0 stands in before the first. */
static inline KnownRun *present_run(Evening *evening)
{
    return &evening->runs[evening->run_count];
}
