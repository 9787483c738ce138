/* What is heard in Catch, and where sparks fly. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/circles/catch/state.h"

typedef enum CatchKey {
    CATCH_LINE_BODY,
    CATCH_CIRCLE_BODY,
    CATCH_BASKET_BODY,
    CATCH_BOUNCE_EVENT,
    CATCH_SCORE_EVENT,
} CatchKey;

void catch_play_events(const Catch *before, const Catch *game, int me, EventList *list);
