/* What moves in arcade, as the core's bodies. */
#pragma once

#include "common/worlds/breakout/arcade/arcade.h"
#include "common/worlds/breakout/scene/court.h"

/* The kinds of cue_key. */
typedef enum ArcadeKey {
    ARCADE_PADDLE_BODY,
    ARCADE_BALL_BODY,
    ARCADE_DROP_BODY,
    ARCADE_SHOT_BODY,
    ARCADE_RETURN_EVENT,
    ARCADE_BOUNCE_EVENT,
    ARCADE_LAUNCH_EVENT,
    ARCADE_LOSS_EVENT,
    ARCADE_BRICK_EVENT,
    ARCADE_CATCH_EVENT,
    ARCADE_SHOT_EVENT,
} ArcadeKey;

Court arcade_court(const Arcade *game);
/* Changes whenever the board is laid out or resized, which makes everything on it jump. */
uint32_t arcade_layout(const Arcade *game);
/* NULL if there is none. */
const ArcadeBall *arcade_ball_with_id(const Arcade *game, uint8_t id);

void arcade_bodies(const void *state, int me, BodyList *list);

/* Where to draw things of `view->state`. */
Box arcade_shown_paddle(const View *view, const ArcadePaddle *paddle);
Vec2 arcade_shown_ball(const View *view, const ArcadeBall *ball);
Vec2 arcade_shown_drop(const View *view, const ArcadeDrop *drop);
Vec2 arcade_shown_shot(const View *view, const ArcadeShot *shot);
