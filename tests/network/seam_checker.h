/* Watches the balls that come from another panel to one player's cell, as their frames draw them:
 * from when they first show until they come to the paddle, or leave the cell. */
#pragma once

#include "tests/network/network.h"

typedef struct SeamSights {
    uint32_t arrivals;
    /* Of those: the ball moved at over two and a half times the greatest speed, or was first drawn
     * when it had left the seam already. */
    uint32_t jumps;
} SeamSights;

typedef struct CrossedBall {
    uint32_t id, key;
    Vec2 drawn;
    bool has_jumped;
} CrossedBall;

typedef struct SeamChecker {
    double seen_ms;
    uint32_t seed, count;
    CrossedBall balls[16];
    /* The newest that were followed, so that none is taken up twice. */
    uint32_t next_key, keys[16];
} SeamChecker;

/* Call it for each frame in which the peer has a seat at a panel. */
void seam_checker_watch(SeamChecker *checker, const Peer *peer, SeamSights *sights);
bool seam_checker_is_following(const SeamChecker *checker, uint32_t ball_id);
