/* The main loop: events, the network, and a picture of whichever screen is open. */
#pragma once

#include "clients/sdl/desk.h"

/* Goes to the desk's destination, and returns when the user quits. */
void app_run(Desk *desk);
