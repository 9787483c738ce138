/* An arcade player that has no memory but the state. */
#pragma once

#include "common/world.h"

Input arcade_bot(const void *state, int player, Skill skill);
