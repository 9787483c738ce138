/* The fish of Feast: they swim by the base rules, dash, and run into each other. */
#pragma once

#include "common/worlds/fishbowl/feast/state.h"

#define FEAST_MAX_SPEED 300.0

/* Whether a dash by the fish at index `by` would make the one at `victim` drop food. */
bool feast_can_bump(const Feast *game, uint32_t by, uint32_t victim);

void feast_move_fish(Feast *game);

/* The input that leads a fish towards `point`. */
Input feast_lead_to(Vec2 point, bool dash);
