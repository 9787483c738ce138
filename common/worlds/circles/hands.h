/* Shared play in circles: each player has a hand, which pours circles or drags a line. */
#pragma once

#include "common/worlds/circles/state.h"

void circles_move_hands(Circles *world);

/* The World's `join`, `leave` and `bot`. */
void circles_add_hand(void *state, int player);
void circles_remove_hand(void *state, int player);
Input circles_bot(const void *state, int player, Skill skill);
