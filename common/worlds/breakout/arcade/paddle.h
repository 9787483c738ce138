/* Arcade's paddles. */
#pragma once

#include "common/worlds/breakout/arcade/state.h"

/* How far a paddle travels in a tick towards a pointer: across a level in a third of a second. */
#define ARCADE_POINTER_REACH 0.75
/* A key gives up some speed for the sake of aiming. */
#define ARCADE_KEY_REACH 0.21875

/* NULL for an empty seat. */
const ArcadePaddle *arcade_paddle_of(const Arcade *game, int player);

/* False for a ghost that has stood still: balls and bonuses pass through it. */
bool arcade_paddle_is_solid(const Arcade *game, const ArcadePaddle *paddle);

/* Of the paddles that a box touches, the one whose centre is nearest; or NULL. */
ArcadePaddle *arcade_paddle_touching(Arcade *game, Vec2 centre, Vec2 half_size);

/* Keeps its centre, as far as the walls allow. */
void arcade_resize_paddle(const Arcade *game, ArcadePaddle *paddle, double width);
void arcade_spread_paddles(Arcade *game);
void arcade_move_paddles(Arcade *game);

void arcade_add_paddle(Arcade *game, int player);
void arcade_remove_paddle(Arcade *game, int player);
