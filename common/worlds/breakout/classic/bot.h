/* A Breakout player that has no memory but the state. */
#pragma once

#include "common/world.h"

Input breakout_bot(const void *state, int player, Skill skill);
