/* What is heard in Feast, and where sparks fly. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/fishbowl/feast/state.h"

typedef enum FeastKey {
    FEAST_FISH_BODY,
    FEAST_FOOD_BODY,
    FEAST_MEAL_EVENT,
    FEAST_DASH_EVENT,
    FEAST_READY_EVENT,
    FEAST_BUMP_EVENT,
    FEAST_FLINCH_EVENT,
} FeastKey;

void feast_play_events(const Feast *before, const Feast *game, int me, EventList *list);
