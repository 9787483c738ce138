/*
 * No level is a dead end. When nothing has been damaged for long enough, the obstacles give way;
 * and where that cannot help, the bricks themselves.
 */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

enum {
    ARCADE_PATIENCE_SECONDS = 40,
    /* Enough for the last bonuses to land, for an energy ball may be among them. */
    ARCADE_WALLED_IN_SECONDS = 6,
};

void arcade_watch_progress(Arcade *game);
