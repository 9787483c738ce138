/* A world that declares one of everything: whoever holds the button scores in each tick. */
#pragma once

#include "common/setup.h"

typedef struct Race {
    WorldBase base;
    uint32_t goal;
    uint8_t track;
    bool night;
    double wind;
} Race;

extern const Field RACE_FIELDS[];
extern const World RACE_WORLD;

void race_run(Race *race, uint32_t ticks);
