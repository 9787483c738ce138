#pragma once

#include "common/worlds/breakout/mural/state.h"

Input mural_bot(const void *state, int player, Skill skill);
