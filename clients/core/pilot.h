/* Whoever chooses this player's inputs: a person at the devices, or a bot. */
#pragma once

#include "clients/core/devices.h"
#include "clients/core/stage.h"

typedef struct Pilot {
    Viewport viewport;
    Devices devices;
    bool is_bot;
    Skill skill;
} Pilot;

/* The input for the step after the stage's state. */
Input pilot_input(Pilot *pilot, const Stage *stage);
