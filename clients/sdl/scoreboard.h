/* Paints the core's lists of scores. */
#pragma once

#include "clients/core/wording/scoreboard.h"
#include "clients/sdl/painter.h"

/* Rows shrink while they can be read. Then the last are left out, but never the reader's own. */
void paint_scoreboard(Painter *painter, Box box, const Scoreboard *board, int columns);
