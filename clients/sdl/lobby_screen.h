/* The lobby: the worlds to open, and the server's live rooms. */
#pragma once

#include "clients/sdl/app_context.h"

Screen *lobby_screen_open(AppContext *app);
