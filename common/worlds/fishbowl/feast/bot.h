/* A bot for Feast: it swims for the food that it can reach first, and dashes at those in its way.
 */
#pragma once

#include "common/worlds/fishbowl/feast/state.h"

typedef struct FeastPlan {
    Vec2 point; /* to lead the fish to */
    bool dash;
} FeastPlan;

/* What the fish of a seated player should do in `ahead_ticks` from now. */
FeastPlan feast_plan(const Feast *game, int player, uint32_t ahead_ticks);

Input feast_bot(const void *state, int player, Skill skill);
