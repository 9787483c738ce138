/* What a big screen needs to show all of a wall's tables as one. */
#pragma once

#include "common/worlds/breakout/mural/scene/looks.h"

void mural_place(const void *state, BoardPlace *placement);
