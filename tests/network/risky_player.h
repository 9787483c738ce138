/*
 * A player who knows only the frames, and acts only through the devices. Each guards one stretch of
 * the board. For most balls it first steps aside, and then dashes back so late that a single tick
 * decides whether, and when, the paddle gets there.
 */
#pragma once

#include "tests/network/network.h"
#include "tests/network/rally.h"

/* A ball, as followed from frame to frame. */
typedef struct Sighting {
    uint32_t key;
    Vec2 position, velocity; /* in a tick */
} Sighting;

typedef struct Plan {
    uint32_t ball_key; /* 0 for no plan */
    bool daring, dashing;
    double side;     /* on which to wait: -1 or 1 */
    double run_up;   /* in ticks */
    double lateness; /* 0 arrives as the ball reaches the paddles, 1 as it is lost */
} Plan;

typedef struct RiskyPlayer {
    const RallyMode *mode;
    bool uses_keys;
    Random random;
    double seen_ms, frame_ms;
    uint32_t sighting_count;
    Sighting sightings[MAX_RALLY_BALLS];
    Plan plan;
    Input input; /* what its hand is doing */
} RiskyPlayer;

/* `rally` is that of the state that the peer's frame shows. */
void risky_player_play(RiskyPlayer *player, Peer *peer, const Rally *rally);
