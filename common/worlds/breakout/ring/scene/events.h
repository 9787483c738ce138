#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/ring/state.h"

/* The sounds and sparks of one step of play. */
void ring_play_events(const Ring *before, const Ring *game, int me, EventList *list);
