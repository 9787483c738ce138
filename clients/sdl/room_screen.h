/* A live room: playing or watching, and what to do when the seat or the link is lost. */
#pragma once

#include "clients/sdl/app_context.h"

Screen *room_screen_open(AppContext *app);
