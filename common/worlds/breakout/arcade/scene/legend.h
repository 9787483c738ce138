/* Names the bricks and the bonuses of the level in play. */
#pragma once

#include "common/draw/legend.h"

void arcade_legend(const void *state, Legend *legend);
