/* What hits do to bricks, and what bricks do by themselves: heal, explode and grow. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

enum {
    ARCADE_HEAL_TICKS = 4 * TICKS_PER_SECOND,
    ARCADE_BLAST_TICKS = 6, /* for an explosion to get one cell further */
};

typedef enum Blow {
    BLOW_PLAIN,     /* takes one hit off */
    BLOW_BLAST,     /* destroys */
    BLOW_EXPLOSIVE, /* destroys, and the brick explodes */
    BLOW_ENERGY,    /* destroys, obstacles too */
} Blow;

/* Returns whether the damage is lasting. Only lasting damage counts as progress. */
bool arcade_strike(Arcade *game, uint32_t cell, int player, Blow blow);

void arcade_remove_brick(ArcadeBricks *bricks, uint32_t cell);
void arcade_step_bricks(Arcade *game);

uint32_t arcade_bricks_left(const Arcade *game);
bool arcade_is_cleared(const Arcade *game);
