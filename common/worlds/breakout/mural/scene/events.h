/* Mural's sounds and sparks. A player hears their own cell; the big screen hears the whole wall. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

void mural_events(const void *before, const void *after, int me, EventList *events);
