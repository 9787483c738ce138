/*
 * Seeded games of Mural on walls of panels, through the real hub, recorder and store, in virtual
 * time. Unlike an evening, a wall is judged by its tables' states, in every tick.
 *
 *     wall_game      the guests, and what befalls them and the server
 *     wall_judge     what must hold in each tick, and at the end
 */
#pragma once

#include "tests/server/room/check/check.h"

/* What the games came across, so that a check which has stopped checking does not pass. */
typedef enum WallSight {
    /* Balls that reached another panel. */
    WALL_LEFT,
    WALL_RIGHT,
    WALL_UP,
    WALL_DOWN,
    WALL_FORGIVEN_INPUT,
    WALL_UNFORGIVEN_INPUT,
    WALL_STALL,
    WALL_JOIN,
    WALL_DROP,
    WALL_KICK,
    WALL_PAUSE,
    WALL_STOP,
    WALL_KILL,
    WALL_RESTORED_PARCEL,
    WALL_TWIN,
    WALL_SIGHT_COUNT,
} WallSight;

/* Prints the first fault of each run that has one, and then the sights. */
CheckReport check_walls(CheckDef def);
