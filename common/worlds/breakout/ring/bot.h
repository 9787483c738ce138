#pragma once

#include "common/worlds/breakout/ring/state.h"

Input ring_bot(const void *state, int player, Skill skill);
