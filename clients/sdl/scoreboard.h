/* The list of players, best first. */
#pragma once

#include "clients/core/client.h"
#include "clients/sdl/painter.h"

/* Rows shrink until all fit. */
void paint_scoreboard(Painter *painter, Box box, const Frame *frame, int columns);
