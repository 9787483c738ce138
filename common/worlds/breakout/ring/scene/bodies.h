/* Where things are in the picture, which is turned so that the viewer's stretch is at the bottom.
 */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/ring/state.h"

/* For cue_key. */
typedef enum RingKey {
    RING_PADDLE_BODY,
    RING_BALL_BODY,
    RING_SAVE_EVENT,
    RING_WALL_EVENT,
    RING_BURST_EVENT,
    RING_GOAL_EVENT,
    RING_SCORED_EVENT,
    RING_BONUS_EVENT,
    RING_BRICK_EVENT,
    RING_WAVE_EVENT,
    RING_FRENZY_EVENT,
} RingKey;

/* The bits of a ball's Body.look. A paddle's look is its streak, which uses none of these bits. */
enum {
    RING_LOOK_FLYING = 0x100,
    RING_LOOK_FIRE = 0x200,
    RING_LOOK_OWN = 0x400,
    RING_LOOK_TEAM_SHIFT = 12, /* the bits from here up hold the team, counted from NO_TEAM */
};

/* The board's bearing that is at the bottom of the picture. */
double ring_viewpoint(const Ring *game, int me);
Vec2 ring_turned(const Ring *game, int me, Vec2 point);
const RingBall *ring_ball_with_id(const Ring *game, uint32_t id);
Colour ring_ball_colour(const Ring *game, const RingBall *ball);

void ring_bodies(const void *state, int me, BodyList *list);

/* Both return positions in the picture, already rotated for the viewer. */
Body ring_shown_paddle(const View *view, const RingGuard *guard);
Vec2 ring_shown_ball(const View *view, const RingBall *ball);
