/* The three screens. Each shows the desk's destination. */
#pragma once

#include "clients/sdl/desk.h"

Screen *lobby_screen_open(Desk *desk);
Screen *room_screen_open(Desk *desk);
Screen *replay_screen_open(Desk *desk);
