/*
 * Watches the balls as one player's frames draw them, and later asks the server whether what was
 * seen at the other players' paddles was true. It does not know at which tick a ball is drawn.
 */
#pragma once

#include "tests/network/network.h"
#include "tests/network/rally.h"

typedef struct Sights {
    uint32_t losses, phantom_losses; /* shown in another's stretch; of those, in fact saved */
    uint32_t saves, phantom_saves;
    uint32_t arrivals; /* at anyone's paddle */
    /* How often a ball began to move at over two and a half times its speed, or came back from out
     * of sight; and how often its centre entered a brick. */
    uint32_t jumps, in_bricks;
} Sights;

typedef struct WatchedBall {
    uint32_t key;
    Vec2 drawn;
    double depth, deepest; /* towards the paddles, now and since it last turned back */
    bool is_own, is_jumping, is_in_brick;
} WatchedBall;

/* A ball that was seen to be lost or saved. */
typedef struct SeenFate {
    uint32_t key, board;
    int64_t tick;
    bool lost, is_own;
} SeenFate;

typedef struct FrameChecker {
    double seen_ms;
    uint32_t board, ball_count, fate_count;
    WatchedBall balls[MAX_RALLY_BALLS];
    SeenFate fates[MAX_RALLY_BALLS];
} FrameChecker;

/* Call it for each frame in which the peer has a seat. */
void frame_checker_watch(FrameChecker *frame_checker, Peer *peer, const RallyMode *mode,
                         Sights *sights);

/* Says which promise was broken at 150 ms, or returns NULL. */
const char *sights_fault(Sights sights);
