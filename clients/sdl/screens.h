/* The three screens. Each shows the app's destination. */
#pragma once

#include "clients/sdl/app_context.h"

Screen *lobby_screen_open(AppContext *app);
Screen *room_screen_open(AppContext *app);
Screen *replay_screen_open(AppContext *app);
