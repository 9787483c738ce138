/* For a big screen: every table's stream in one message, each after a note that names the table. */
#pragma once

#include "server/audience/definitions.h"

/* Begins a spectator's overview anew. It gets none if it did not ask for one, or if the room has
 * too many; then it is shown one table, like any other. */
void overview_begin(Viewer *viewer);
void overview_end(Viewer *viewer);

/* Brings it to the present, as far as one message can. If the last was not taken, as the viewer's
 * own cursor says, this one has keyframes. */
Bytes overview_message(Viewer *viewer);
/* False if its link is backed up. */
bool overview_offer_rosters(Viewer *viewer);
