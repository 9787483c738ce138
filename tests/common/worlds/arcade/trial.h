/* Bots play one arcade level to its end, with lives to spare, while every tick is checked. */
#pragma once

#include "common/worlds/breakout/arcade/arcade.h"

typedef struct TrialDef {
    const Level *level;
    int players;
    Skill skill;
    uint32_t seed;
} TrialDef;

typedef struct Trial {
    const char *fault; /* the invariant that broke, or NULL */
    ArcadeRelief relief;
    uint32_t ticks;
    uint32_t longest_stall_ticks; /* with no lasting damage to any brick */
    uint32_t lives_lost;
} Trial;

Trial arcade_trial(const TrialDef *def);

/* Says so if a ball lies in a brick or a wall, or returns NULL. */
const char *arcade_misplaced_ball(const Arcade *game);

/* A set of that one level, within `buffer`. */
enum {
    ONE_LEVEL_SET_SIZE = sizeof LEVEL_SET_HEADER + MAX_PACKED_LEVEL,
};
Bytes arcade_set_of(const Level *level, uint8_t buffer[ONE_LEVEL_SET_SIZE]);
