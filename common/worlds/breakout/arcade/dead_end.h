/*
 * Keeps a level from getting stuck. When nothing has been damaged for long enough, the obstacles
 * crumble. If that would not help, the bricks crumble instead.
 */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

enum {
    ARCADE_PATIENCE_SECONDS = 40,
    /* Long enough for the last bonuses to land, because one of them may be an energy ball. */
    ARCADE_WALLED_IN_SECONDS = 6,
};

void arcade_watch_progress(Arcade *game);
