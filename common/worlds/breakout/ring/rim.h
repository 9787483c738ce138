/* Who guards which stretch of the rim, and the paddles that they do it with. */
#pragma once

#include "common/worlds/breakout/ring/board.h"

/* The angle from straight inwards at which a paddle's end sends a ball. */
#define RING_MAX_AIM 0.9
/* A save is a smash if it is this far from the paddle's middle, where 1 only just saves. */
#define RING_SMASH_AIM 0.5

/* How far a paddle moves in a tick, where a stretch is 2 * FIXED_ONE long. */
enum {
    RING_KEY_STEP = 12,
    RING_POINTER_STEP = 48,
};

/* Gives every guard a stretch, once a player has come or gone. */
void ring_share_rim(Ring *game);
void ring_move_paddles(Ring *game);

/* The guard whose stretch contains a bearing. NULL where the rim is a wall: between the stretches
 * in a small game, and in a disconnected player's stretch. */
const RingGuard *ring_guard_at(const Ring *game, double bearing);

/* Half of a paddle's width, as an angle. */
double ring_paddle_reach(const Ring *game, const RingGuard *guard);

static inline double ring_paddle_bearing(const RingGuard *guard)
{
    return guard->bearing + fixed_to_double(guard->place) * guard->reach;
}

/* The angle from a paddle's middle within which a ball's centre is saved. */
static inline double ring_save_reach(const Ring *game, const RingGuard *guard)
{
    return ring_paddle_reach(game, guard) + RING_BALL_RADIUS / ring_board(game)->radius;
}

static inline bool ring_is_wide(const Ring *game, const RingGuard *guard)
{
    return game->clock < guard->wide_until;
}

static inline bool ring_is_shielded(const Ring *game, const RingGuard *guard)
{
    return game->clock < guard->shield_until;
}
