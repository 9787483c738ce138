/* Ends a round's heats, and enters their points in the run. */
#pragma once

#include "server/room/party/state.h"

/* Makes the result of one table, as it stands. It has no points until the round ends. */
void scoring_end_heat(Room *room, uint32_t index);
/* Ends the heats that are still being played, and gives everyone their points. */
void scoring_end_round(Room *room);
