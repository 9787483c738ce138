/* Logs what happens in a hub: rooms that open and close, results, and what hosts command. */
#pragma once

#include "server/hub/hub.h"

/* Before there are rooms. */
void journal_observe(Hub *hub);
