/* Shared play in the fishbowl: food to race for, and a bot that races for it. */
#pragma once

#include "common/worlds/fishbowl/state.h"

void fishbowl_feed(Fishbowl *bowl);
Input fishbowl_bot(const void *state, int player, Skill skill);
