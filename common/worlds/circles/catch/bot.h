/* A bot for Catch: it gets behind a circle, and runs through it towards a basket. */
#pragma once

#include "common/worlds/circles/catch/state.h"

/* Where to lead the line of `player`, if it is at `from` in `ahead_ticks` from now. */
Vec2 catch_plan(const Catch *game, int player, Vec2 from, uint32_t ahead_ticks);

Input catch_bot(const void *state, int player, Skill skill);
