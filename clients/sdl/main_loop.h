/* The main loop: events, the network, and a picture of whichever screen is open. */
#pragma once

#include "clients/sdl/app_context.h"

/* Goes to the app's destination, and returns when the user quits. */
void main_loop_run(AppContext *app);
