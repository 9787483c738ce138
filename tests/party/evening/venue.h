/* The server's side of an evening, and the order of events. */
#pragma once

#include "tests/party/evening/state.h"

/* It restores the room, if one was saved. */
void venue_start_server(Evening *evening);
/* As by `kill -9`: it saves nothing, and what it has sent may be lost. */
void venue_kill_server(Evening *evening);
void venue_run(Evening *evening, double duration_ms);
void venue_clear(Evening *evening);
