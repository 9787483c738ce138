/* The sparks and sounds of arcade's balls, bricks and bonuses. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/arcade/arcade.h"

void arcade_play_events(const Arcade *before, const Arcade *game, int me, EventList *list);
