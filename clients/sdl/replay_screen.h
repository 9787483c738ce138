/* A recorded game, from a file or a server, with pause, seek and speed. */
#pragma once

#include "clients/sdl/app_context.h"

Screen *replay_screen_open(AppContext *app);
