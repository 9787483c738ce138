/* Whoever chooses this player's inputs: a person at the devices, or a bot. */
#pragma once

#include "clients/core/timeline/timeline.h"
#include "clients/core/view/devices.h"

typedef struct InputSource {
    Viewport viewport;
    Devices devices;
    bool is_bot;
    Skill skill;
} InputSource;

/* The input for the step after the timeline's state. */
Input input_source_take(InputSource *input_source, const Timeline *timeline);
